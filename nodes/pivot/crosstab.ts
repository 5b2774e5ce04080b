// The plan of a Pivot, for any list of cells.
import type { Column } from "../../schemas/column-types.ts";
import { foldName, namesOf } from "../../engine/plan/column-names.ts";
import { call, type Expression, kept, ref, test, TRUE, whole } from "../../engine/plan/expressions.ts";
import { type Plan, project } from "../../engine/plan/steps.ts";
import { commonType, INTEGER } from "../../engine/plan/type-rules.ts";
import { widened } from "../../engine/plan/conversions.ts";
import type { NamedAggregate } from "../../engine/plan/windows.ts";
import { type Grouping, groupsAt, withTotals } from "../shared/totals.ts";

export interface Layout extends Omit<Grouping, "results"> {
  /** The last column, which takes all of a group's rows. */
  readonly totalColumn?: NamedAggregate;
  /** What the last row has in the first key. */
  readonly totalRow?: Expression;
  /** What a cell without rows has. */
  readonly empty?: Expression;
}

/** A count of each cell's rows, since rows that are there may aggregate to null too. */
function rowCounts(cells: readonly NamedAggregate[], taken: readonly string[]): NamedAggregate[] {
  let stem = "_rows";
  while (taken.some((name) => foldName(name).startsWith(stem))) stem = `_${stem}`;
  return cells.map(({ aggregate: { where } }, index) => ({
    name: `${stem}${index}`,
    aggregate: { function: "count", value: TRUE, where },
  }));
}

function orEmpty(cell: Column, rowCount: string, empty: Expression): Expression {
  const type = commonType(cell.type, empty.type) ?? cell.type;
  const hasNoRows = test("equal", ref({ name: rowCount, type: INTEGER }), whole(0));
  return call("case", type, hasNoRows, empty, TRUE, widened(ref(cell), type));
}

/** The keys, then `cells`, each of which has a `where` for its own rows, then the total column. */
export function crosstab(input: Plan, layout: Layout, cells: readonly NamedAggregate[]): Plan {
  const { keys, shownKeys, totalColumn, totalRow, empty } = layout;
  const all = totalColumn ? [...cells, totalColumn] : cells;
  const counts = empty ? rowCounts(all, namesOf([...shownKeys, ...all])) : [];
  const grouping = { keys, shownKeys, results: [...all, ...counts] };
  const groups = groupsAt(input, grouping, keys.length);
  const rows = totalRow ? withTotals([groups, groupsAt(input, grouping, 0, totalRow)]) : groups;
  if (!empty) return rows;
  const filled = counts.map(({ name: count }, index) => {
    const cell = rows.columns[keys.length + index] as Column;
    return { name: cell.name, value: orEmpty(cell, count, empty) };
  });
  return project(rows, [...rows.columns.slice(0, keys.length).map(kept), ...filled]);
}
