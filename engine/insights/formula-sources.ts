// Finds the cells that a running formula names on one row. They are read from the node's input and output, so the
// formula is not run again.
import type { Cell, Column } from "../../schemas/column-types.ts";
import type { CellQuery, WindowExplanation, SourceRow } from "../../schemas/insights.ts";
import type { CellReference, FormulaColumn, ReferencedValue } from "../graph/node-insights.ts";
import { ascending, type Expression, ref, test, whole } from "../plan/expressions.ts";
import { filter, join, limit, type Plan, selected, sort, withRowNumbers, withWindows } from "../plan/steps.ts";
import { partitionOf, requireRow, rowAt } from "./row-lookups.ts";
import type { RowReader } from "../plan/row-reader.ts";
import type { WindowRows } from "./window-rows.ts";

/** A row that the formula names. */
interface NamedRow extends Omit<SourceRow, "value"> {
  readonly offset: number;
  /** What each reference's column holds on it. */
  readonly cells: readonly Cell[];
}

const columnOf = ({ columns }: Plan, name: string): Expression =>
  ref(columns.find((column) => column.name === name) as Column);

/** The value on one row of the output, the rows that its formula names, and what each reference came to. */
export async function formulaCells(
  results: RowReader,
  id: string,
  windowRows: WindowRows,
  { name, references }: FormulaColumn,
  shownRow: number,
): Promise<{ value: Cell; rows: NamedRow[]; referenced: ReferencedValue[] }> {
  const formulas = windowRows.columns.filter((column) => "references" in column);
  const indexOf = (column: string): number => formulas.findIndex((each) => each.name === column);
  // All the node's columns are kept together, so that a click in another of them computes nothing.
  const [output, [key, ...computed]] = selected(windowRows.shown, "output", [
    windowRows.id,
    ...formulas.map((each) => columnOf(windowRows.shown, each.name)),
  ]);
  const shown = await results.reusable(output);
  const [inputRow, ...values] = await requireRow(results, id, shown, shownRow);

  const [placed, [place]] = withWindows(
    await partitionOf(results, windowRows, Number(inputRow)),
    { partitionBy: [], orderBy: windowRows.spec.orderBy },
    [{ kind: "ranking", function: "row_number" }],
  );
  const partition = await results.reusable(sort(placed, [ascending(place)]));
  const valueOn = async (row: Plan, value: Expression): Promise<Cell> =>
    (await rowAt(results, selected(row, "value", [value])[0], 1))[0] ?? null;
  const ownPlace = Number(
    await valueOn(filter(partition, test("equal", windowRows.id, whole(Number(inputRow)))), place),
  );

  const sourceOf = ({ name: column, isOwn }: CellReference): Expression =>
    isOwn ? (computed[indexOf(column)] as Expression) : columnOf(partition, column);

  async function namedRows(): Promise<NamedRow[]> {
    if (references.length === 0) return [];
    const places = [...new Set(references.map(({ offset }) => ownPlace + offset))];
    const [near, [nearId, nearPlace, ...given]] = selected(
      filter(partition, test("in", place, ...places.map(whole))),
      "input",
      [windowRows.id, place, ...references.map((each) => (each.isOwn ? place : sourceOf(each)))],
    );
    const [numbered, number] = withRowNumbers(shown);
    const both = join(near, numbered, { how: "inner", on: [{ left: nearId, right: key }] });
    const cells = references.map((each, index) => (each.isOwn ? sourceOf(each) : (given[index] as Expression)));
    const rows = await results.cells(selected(both, "cell", [nearId, number, nearPlace, ...cells])[0]);
    return rows.map(([row, onScreen, at, ...cells]) => ({
      inputRow: Number(row),
      shownRow: Number(onScreen),
      offset: Number(at) - ownPlace,
      cells,
    }));
  }

  const rows = await namedRows();
  const referenced: ReferencedValue[] = [];
  for (const [index, reference] of references.entries()) {
    const row = rows.find(({ offset }) => offset === reference.offset);
    const start = !row && reference.isOwn && formulas[indexOf(reference.name)]?.start;
    const value = start ? await valueOn(limit(partition, 1), start) : (row?.cells[index] ?? null);
    referenced.push({
      value,
      type: sourceOf(reference).type,
      row: (reference.isOwn ? row?.shownRow : row?.inputRow) ?? undefined,
    });
  }
  return { value: values[indexOf(name)] ?? null, rows, referenced };
}

export async function explainFormula(
  results: RowReader,
  id: string,
  windowRows: WindowRows,
  column: FormulaColumn,
  query: CellQuery,
): Promise<WindowExplanation> {
  const { name, references, explain } = column;
  const { value, rows, referenced } = await formulaCells(results, id, windowRows, column, query.row);
  const { first = 1, last = 0 } = query.shown ?? {};
  return {
    value,
    type: columnOf(windowRows.shown, name).type,
    ...explain(referenced),
    count: rows.length,
    // Of several cells on one row, the list shows the first that the formula names.
    sources: rows.slice(query.offset, query.offset + query.limit).map(({ inputRow, shownRow, offset, cells }) => ({
      inputRow,
      shownRow,
      value: cells[references.findIndex((each) => each.offset === offset)] ?? null,
    })),
    lit: rows.flatMap(({ shownRow }) => (shownRow !== null && shownRow >= first && shownRow <= last ? shownRow : [])),
  };
}
