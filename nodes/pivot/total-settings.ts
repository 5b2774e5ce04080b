// Checks on the settings that add to a Pivot's cells: its totals, and what an empty cell shows.
import type { Column } from "../../schemas/column-types.ts";
import type { JsonScalar } from "../../schemas/json.ts";
import { shown } from "../../engine/document/schema-errors.ts";
import { code, quote } from "../../engine/message-text.ts";
import { type Expression, literal } from "../../engine/plan/expressions.ts";
import { TEXT, typeNoun } from "../../engine/plan/type-rules.ts";
import { expectation } from "../../engine/plan/typed-values.ts";
import { type Aggregate, aggregateType } from "../../engine/plan/windows.ts";
import { Report } from "../../engine/validation/report.ts";
import { checkValue } from "../shared/values.ts";

export function checkTotalRow(
  { totalRow, groupBy: [first] = [] }: { totalRow?: string; groupBy?: readonly string[] },
  keys: readonly Column[],
  report: Report,
): Expression | undefined {
  if (totalRow === undefined) return undefined;
  if (first === undefined)
    return report.error(`A total row is labelled in the first column of ${code("groupBy")}, so choose one.`);
  const key = keys.find(({ name }) => name === first);
  if (!key || key.type.kind === "text") return report.produces(literal(totalRow, TEXT));
  return report.error(
    `${quote(first)} is ${typeNoun(key.type)}, so it cannot hold the label ${quote(totalRow)}; group by a text column first, or make it text in a Select.`,
  );
}

export function checkEmpty(empty: JsonScalar | undefined, cell: Aggregate, report: Report): Expression | undefined {
  if (empty === undefined) return undefined;
  const type = aggregateType(cell);
  const value = empty === null ? literal(null, type) : checkValue(empty, { name: "", type }, new Report());
  return value
    ? report.produces(value)
    : report.error(`${shown(empty)} does not fit the cells, each of which holds ${expectation(type)}.`);
}
