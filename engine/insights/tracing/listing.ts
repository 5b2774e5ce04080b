// Lists the cells that a trace found, a page at a time.
import type { Cell } from "../../../schemas/column-types.ts";
import type { Place, SourceCells, TracedRow, TracedRows } from "../../../schemas/tracing.ts";
import { parseRef } from "../../graph/wiring.ts";
import { cellsByName, namesOf } from "../../plan/column-names.ts";
import { ref } from "../../plan/expressions.ts";
import { ROW_NUMBER, type RowReader } from "../../plan/row-reader.ts";
import { keep, type Plan } from "../../plan/steps.ts";
import type { OutputCells } from "./backward/node-cells.ts";
import { having, rowSet, type RowSet, rowsIn, unionOf } from "./row-sets.ts";

export interface Listing {
  readonly reader: RowReader;
  /** Some consecutive rows, computed as a preview's page is. */
  sliceOf(plan: Plan, offset: number, count: number): Promise<Plan>;
  /** Undefined unless the output is a Read's. */
  placesOf(output: OutputCells, rows: readonly number[]): Promise<readonly Place[] | undefined>;
}

export const keyOf = ({ plan, node }: OutputCells): readonly string[] | undefined =>
  plan.kind === "table" && node.source ? plan.source.primaryKey : undefined;

/** `rows` are in ascending order. */
async function cellsOn(
  { reader, sliceOf }: Listing,
  plan: Plan,
  rows: readonly number[],
  columns = plan.columns,
): Promise<Cell[][]> {
  const [first, last] = [rows[0], rows.at(-1)];
  if (first === undefined || last === undefined) return [];
  const stretch = await sliceOf(plan, first - 1, last - first + 1);
  return reader.cells(keep(rowsIn(stretch, rowSet(rows.map((row) => row - first + 1)))[0], columns));
}

/** Which of a page's rows are in a set. */
async function membersOf(reader: RowReader, set: RowSet, page: readonly number[]): Promise<Set<number>> {
  if (set.listed || page.length === 0) return new Set(set.listed);
  return new Set((await reader.cells(having(set.numbers, ref(ROW_NUMBER), rowSet(page)))).map(([row]) => Number(row)));
}

export async function listRows(
  listing: Listing,
  found: OutputCells,
  offset: number,
  limit: number,
): Promise<TracedRows> {
  const { output, plan, cells } = found;
  const all = await unionOf(listing.reader, [...cells.values()]);
  const page = await all.slice(offset, limit);
  const used: { column: string; rowCount: number; rows?: Set<number> }[] = [];
  for (const column of namesOf(plan.columns)) {
    const set = cells.get(column);
    if (set)
      used.push({
        column,
        rowCount: set.count,
        rows: set.count === all.count ? undefined : await membersOf(listing.reader, set, page),
      });
  }
  const [values, places] = [await cellsOn(listing, plan, page), await listing.placesOf(found, page)];
  const rowOf = (row: number, index: number): TracedRow => ({
    row,
    cells: values[index] ?? [],
    used: used.filter(({ rows }) => rows?.has(row) ?? true).map(({ column }) => column),
    place: places?.[index],
  });
  return {
    output,
    columns: plan.columns,
    key: keyOf(found),
    used: used.map(({ column, rowCount }) => ({ column, rowCount })),
    rowCount: all.count,
    rows: page.map(rowOf),
  };
}

/** In order of the columns' names. Rows that were only counted have no cells to list. */
export async function listCells(listing: Listing, found: OutputCells, limit: number): Promise<SourceCells[]> {
  const { output, plan, cells } = found;
  const key = (keyOf(found) ?? []).flatMap((name) => plan.columns.filter((column) => column.name === name));
  const lists = [];
  for (const column of namesOf(plan.columns).sort()) {
    const set = cells.get(column);
    if (!set) continue;
    const rows = await set.slice(0, limit);
    const keys = key.length ? await cellsOn(listing, plan, rows, key) : undefined;
    lists.push({
      ...parseRef(output),
      column,
      rows,
      rowCount: set.count,
      places: await listing.placesOf(found, rows),
      keys: keys?.map((values) => Object.fromEntries(cellsByName(key, values))),
    });
  }
  return lists;
}
