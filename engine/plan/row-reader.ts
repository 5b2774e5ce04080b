import type { Cell, Column } from "../../schemas/column-types.ts";
import type { Plan } from "./steps.ts";
import { INTEGER } from "./type-rules.ts";

export const ROW_NUMBER: Column = { name: "row", type: INTEGER };

/** Some rows' numbers, each once. */
export interface RowNumbers {
  /** In the one column `ROW_NUMBER`, in any order. */
  readonly numbers: Plan;
  readonly count: number;
  /** Some of them, in ascending order. */
  slice(offset: number, limit: number): Promise<readonly number[]>;
}

/** What insights need of whatever runs their plans. */
export interface RowReader {
  cells(plan: Plan): Promise<Cell[][]>;
  /** The same for a plan with few rows, which are cached. */
  cachedRows(plan: Plan): Promise<Cell[][]>;
  /** The same rows, in a form that several queries can read without computing them again, where that can be. */
  reusable(plan: Plan): Promise<Plan>;
  /** The same where their order does not matter, which spares the sorts that only keep it. */
  unordered(plan: Plan): Promise<Plan>;
  /** The numbers in each of a plan's columns, which may repeat them and hold nulls. */
  rowNumbers(plan: Plan): Promise<RowNumbers[]>;
}
