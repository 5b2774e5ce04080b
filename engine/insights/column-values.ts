import type { ColumnValues, ValuesQuery } from "../../schemas/column-values.ts";
import { Fault } from "../errors.ts";
import { quote } from "../message-text.ts";
import { asText, dayOf } from "../plan/conversions.ts";
import { ascending, caseFolded, isPresent, literal, ref, test, TRUE } from "../plan/expressions.ts";
import { aggregate, filter, limit, type Plan, sort } from "../plan/steps.ts";
import { INTEGER, TEXT } from "../plan/type-rules.ts";
import type { RowReader } from "../plan/row-reader.ts";

export const MOST_VALUES = 100;

export async function columnValues(
  results: RowReader,
  rows: Plan,
  { column: name, search }: ValuesQuery,
): Promise<ColumnValues> {
  const column = rows.columns.find((each) => each.name === name);
  if (!column) throw new Fault(`There is no column ${quote(name)}.`);
  const key = column.type.kind === "timestamp" ? dayOf(ref(column)) : ref(column);
  const groups = aggregate(
    filter(rows, isPresent(key)),
    [key],
    [
      { name: "value", aggregate: { function: "first", value: key } },
      { name: "count", aggregate: { function: "count", value: TRUE } },
    ],
  );
  const [value, count] = [ref({ name: "value", type: key.type }), ref({ name: "count", type: INTEGER })];
  // Not every server can write a float as text.
  const found =
    search && key.type.kind !== "number"
      ? filter(groups, test("contains", caseFolded(asText(value)), caseFolded(literal(search, TEXT))))
      : groups;
  const commonest = limit(sort(found, [{ ...ascending(count), descending: true }, ascending(value)]), MOST_VALUES + 1);
  const cells = await results.cachedRows(sort(commonest, [ascending(value)]));
  const values = cells.map(([value, count]) => ({ value: value ?? "", count: Number(count) }));
  if (values.length <= MOST_VALUES) return { values, hasMore: false };
  const rarest = Math.min(...values.map(({ count }) => count));
  const spare = values.findLastIndex(({ count }) => count === rarest);
  return { values: values.toSpliced(spare, 1), hasMore: true };
}
