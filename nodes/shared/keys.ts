// Columns that rows are grouped, matched or sorted by.
import { z } from "zod";
import type { Cell, Column, DataType } from "../../schemas/column-types.ts";
import { call, caseFolded, type Expression, ref, test } from "../../engine/plan/expressions.ts";
import { tracedTo } from "../../engine/plan/provenance.ts";
import type { NamedAggregate } from "../../engine/plan/windows.ts";
import { quote } from "../../engine/message-text.ts";

export const caseSettings = z.object({ ignoreCase: z.boolean().optional() });
export type CaseSettings = z.infer<typeof caseSettings>;

export function folded(value: Expression, { ignoreCase }: CaseSettings): Expression {
  return ignoreCase ? caseFolded(value) : value;
}

export const keysOf = (columns: readonly Column[], settings: CaseSettings): Expression[] =>
  columns.map((column) => folded(ref(column), settings));

/** A group's keys as its first row spells them. */
export const shownKeys = (columns: readonly Column[]): NamedAggregate[] =>
  columns.map((column) => ({ name: column.name, aggregate: { function: "first", value: ref(column) } }));

export const quoteCell = (cell: Cell | undefined): string => (typeof cell === "string" ? quote(cell) : "null");

/** The key of a row that two sides may share: the first's, unless only the second has the row. */
export const mergedKey = (
  type: DataType,
  first: Expression,
  second: Expression,
  lacksFirst = test("is_null", first),
): Expression => tracedTo(call("coalesce", type, first, second), [first, { value: second, when: lacksFirst }]);
