// Nothing may be written on a server, so row numbers stay there as a query.
import type { Column } from "../../../schemas/column-types.ts";
import { countPlan } from "../../plan/counting.ts";
import { ascending, isPresent, ref } from "../../plan/expressions.ts";
import { ROW_NUMBER, type RowNumbers, type RowReader } from "../../plan/row-reader.ts";
import { aggregate, filter, limit, type Plan, sort } from "../../plan/steps.ts";

/** Asked for at once. Most sets are smaller, and then need no other query. */
const FIRST_ROWS = 2000;

async function numbersIn(reader: RowReader, plan: Plan, column: Column): Promise<RowNumbers> {
  const value = ref(column);
  const numbers = aggregate(
    filter(plan, isPresent(value)),
    [value],
    [{ name: ROW_NUMBER.name, aggregate: { function: "first", value } }],
  );
  const fetch = async (rows: Plan): Promise<number[]> => (await reader.cachedRows(rows)).map(([row]) => Number(row));
  const page = (offset: number, count: number): Promise<number[]> =>
    fetch(limit(sort(numbers, [ascending(ref(ROW_NUMBER))]), count, offset));
  const first = await page(0, FIRST_ROWS);
  const [count = 0] = first.length < FIRST_ROWS ? [first.length] : await fetch(countPlan(numbers));
  return {
    numbers,
    count,
    slice: async (offset, most) =>
      Math.min(offset + most, count) <= first.length ? first.slice(offset, offset + most) : page(offset, most),
  };
}

export async function numbersOnServer(reader: RowReader, plan: Plan): Promise<RowNumbers[]> {
  const found = [];
  for (const column of plan.columns) found.push(await numbersIn(reader, plan, column));
  return found;
}
