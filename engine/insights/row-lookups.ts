// The first steps of any explanation: the row that was asked about, and its partition.
import type { Cell } from "../../schemas/column-types.ts";
import { Fault } from "../errors.ts";
import { counted } from "../message-text.ts";
import { countPlan } from "../plan/counting.ts";
import { allOf, literal } from "../plan/expressions.ts";
import { filter, limit, type Plan, selected } from "../plan/steps.ts";
import type { RowReader } from "../plan/row-reader.ts";
import { isSame, type WindowRows } from "./window-rows.ts";

/** `row` counts from 1. A row past the end has no cells. */
export const rowAt = async (results: RowReader, plan: Plan, row: number): Promise<Cell[]> =>
  (await results.cells(limit(plan, 1, row - 1)))[0] ?? [];

export const noSuchRow = (id: string, rowCount: number, row: number): Fault =>
  new Fault(`${id} has ${counted(rowCount, "row")}, so there is no row ${row}.`);

/** `shown` holds the output rows of the node `id`. */
export async function requireRow(results: RowReader, id: string, shown: Plan, row: number): Promise<Cell[]> {
  const cells = await rowAt(results, shown, row);
  if (cells.length) return cells;
  const [rowCount] = await rowAt(results, countPlan(shown), 1);
  throw noSuchRow(id, Number(rowCount), row);
}

/** The rows that share a partition with this input row, in input order. */
export async function partitionOf(results: RowReader, windowRows: WindowRows, inputRow: number): Promise<Plan> {
  const { partitionBy } = windowRows.spec;
  const rows = await results.reusable(windowRows.rows);
  const keys = partitionBy.length ? await rowAt(results, selected(rows, "key", partitionBy)[0], inputRow) : [];
  return filter(rows, allOf(partitionBy.map((key, index) => isSame(key, literal(keys[index] ?? null, key.type)))));
}
