// The plan of a Pivot, for any list of cells.
import type { Column, DataType } from "../../schemas/column-types.ts";
import { foldName, freeName, namesOf } from "../../engine/plan/column-names.ts";
import {
  anyOf,
  call,
  caption,
  type Expression,
  kept,
  not,
  ref,
  test,
  TRUE,
  whole,
} from "../../engine/plan/expressions.ts";
import { filter, keep, type Plan, project } from "../../engine/plan/steps.ts";
import { commonType, INTEGER, TEXT } from "../../engine/plan/type-rules.ts";
import { asText, widened } from "../../engine/plan/conversions.ts";
import { tracedTo } from "../../engine/plan/provenance.ts";
import { type Aggregate, aggregateType, type NamedAggregate } from "../../engine/plan/windows.ts";
import { present } from "../../engine/validation/report.ts";
import { type CaseSettings, folded } from "../shared/keys.ts";
import { type Grouping, groupsAt, withTotals } from "../shared/totals.ts";

export interface Layout extends Omit<Grouping, "results"> {
  /** The last column, which takes all of a group's rows. */
  readonly totalColumn?: NamedAggregate;
  /** What the last row has in the first key. */
  readonly totalRow?: Expression;
  /** What a cell without rows has. */
  readonly empty?: Expression;
}

/** Whether a row belongs under this name. */
export const isNamed = (source: Column, name: Expression, settings: CaseSettings): Expression =>
  not(test("distinct", folded(ref(source), settings), folded(name, settings)));

export const isInNone = (cells: readonly NamedAggregate[]): Expression =>
  not(anyOf(cells.flatMap(({ aggregate }) => aggregate.where ?? [])));

const filledType = (type: DataType, empty?: Expression): DataType => (empty && commonType(type, empty.type)) ?? type;

export const cellType = (cell: Aggregate, { empty }: Layout): DataType => filledType(aggregateType(cell), empty);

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
  const type = filledType(cell.type, empty);
  const hasNoRows = test("equal", ref({ name: rowCount, type: INTEGER }), whole(0));
  return tracedTo(call("case", type, hasNoRows, empty, TRUE, widened(ref(cell), type)), [ref(cell)]);
}

/** The keys, then `cells`, each of which has a `where` for its own rows, then the total column and `working`. */
export function crosstab(
  input: Plan,
  layout: Layout,
  cells: readonly NamedAggregate[],
  working: readonly NamedAggregate[] = [],
): Plan {
  const { keys, shownKeys, totalColumn, totalRow, empty } = layout;
  const all = totalColumn ? [...cells, totalColumn] : cells;
  const counts = empty ? rowCounts(all, namesOf([...shownKeys, ...all])) : [];
  const grouping = { keys, shownKeys, results: [...all, ...counts, ...working] };
  const groups = groupsAt(input, grouping, keys.length);
  const rows = totalRow ? withTotals([groups, groupsAt(input, grouping, 0, totalRow)]) : groups;
  if (!empty) return rows;
  const filled = counts.map(({ name: count }, index) => {
    const cell = rows.columns[keys.length + index] as Column;
    return { name: cell.name, value: orEmpty(cell, count, empty) };
  });
  const rest = rows.columns.slice(rows.columns.length - working.length);
  return project(rows, [...rows.columns.slice(0, keys.length).map(kept), ...filled, ...rest.map(kept)]);
}

/** As `crosstab`, but it fails with `message` rather than leave out a row that belongs in no cell. */
export function completeCrosstab(input: Plan, layout: Layout, cells: readonly NamedAggregate[], message: string): Plan {
  const name = freeName("_work", namesOf([...layout.shownKeys, ...cells, ...present([layout.totalColumn])]));
  const strays = ref({ name, type: INTEGER });
  const count = { name, aggregate: { function: "count", value: TRUE, where: isInNone(cells) } } as const;
  // After grouping, since an engine may test a condition on the input before an earlier node's filter.
  const rows = crosstab(input, layout, cells, [count]);
  const failure = test("fail", caption(message), call("left", TEXT, asText(strays), whole(0)));
  const isComplete = test("case", test("equal", strays, whole(0)), TRUE, TRUE, failure);
  return keep(filter(rows, isComplete), rows.columns.slice(0, -1));
}
