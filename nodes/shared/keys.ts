// Columns that rows are grouped, matched or sorted by.
import { z } from "zod";
import type { Cell, Column } from "../../schemas/column-types.ts";
import { caseFolded, type Expression, ref } from "../../engine/plan/expressions.ts";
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
