// What the rules of backward tracing take and give.
import { type Expression, ref } from "../../../plan/expressions.ts";
import { tracedColumns } from "../../../plan/provenance.ts";
import type { RowReader } from "../../../plan/row-reader.ts";
import { join, type Plan, selected } from "../../../plan/steps.ts";
import type { RowSet } from "../row-sets.ts";

/** Stands for a row that was counted or matched, though no cell of it went into the value. */
export const WHOLE_ROW = null;
export type TracedColumn = string | typeof WHOLE_ROW;

export interface Operand {
  readonly column: TracedColumn;
  readonly when?: Expression;
}

/** Keeps some of a plan's rows. It is given that plan with more columns, and keeps those. */
export type Selection = (rows: Plan) => Plan;

/** Cells of a step's input that are to be traced further. */
export interface Demand {
  readonly input: Plan;
  readonly rows: RowSet | Selection;
  readonly operands: readonly Operand[];
}

/** Cells of a step whose sources are wanted. */
export interface Wanted {
  readonly columns: readonly TracedColumn[];
  readonly rows: RowSet;
  readonly reader: RowReader;
}

/** What a function over several rows takes from each. One that names no column only counts them. */
export function operandsOf(values: readonly (Expression | undefined)[]): Operand[] {
  const named = values.flatMap((value) => (value ? tracedColumns(value) : []));
  return named.length ? named : [{ column: WHOLE_ROW }];
}

/** Keeps the rows whose `keys` are those that `wanted` gives on some row of `among`. Nulls are equal. */
export function withKeys(keys: readonly Expression[], among: Plan, wanted = keys): Selection {
  if (keys.length === 0) return (rows) => rows;
  const [found] = selected(among, "key", wanted);
  const on = found.columns.map((column, index) => ({ left: keys[index] as Expression, right: ref(column) }));
  return (rows) => join(rows, found, { how: "semi", on, nullsMatch: true });
}
