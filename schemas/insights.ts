// What the editor asks about a node's rows, beyond the rows themselves.
import { z } from "zod";
import type { Cell, Column, DataType } from "./column-types.ts";
import { names } from "./json.ts";
import { MAX_PAGE_ROWS, runRequest } from "./messages.ts";

export const MOST_CHART_VALUES = 6;

const ofOutput = runRequest.extend({ output: z.string() });
const count = z.int().min(0);

export const cellQuery = z.object({
  /** From 1, in the order that the rows are shown. */
  row: z.int().min(1),
  column: z.string(),
  inWindowOrder: z.boolean().optional(),
  /** Which of the source rows to list. */
  offset: count,
  limit: count,
  /** The rows on screen. */
  shown: z.object({ first: count, last: count }).optional(),
});
export const explainRequest = ofOutput.extend({ ...cellQuery.shape, limit: count.max(MAX_PAGE_ROWS) });
export const profileRequest = ofOutput.extend({ columns: names });
export const chartQuery = z.object({
  /** The row number, unless given. */
  x: z.string().optional(),
  values: z.array(z.string()).min(1).max(MOST_CHART_VALUES),
  by: names,
  ignoreCase: z.boolean().optional(),
});
export const chartRequest = ofOutput.extend(chartQuery.shape);
export const countsRequest = runRequest.extend({ outputs: names });

export type CellQuery = z.infer<typeof cellQuery>;
export type ChartQuery = z.infer<typeof chartQuery>;
export type ExplainRequest = z.infer<typeof explainRequest>;
export type ProfileRequest = z.infer<typeof profileRequest>;
export type ChartRequest = z.infer<typeof chartRequest>;
export type CountsRequest = z.infer<typeof countsRequest>;

export interface SourceRow {
  readonly inputRow: number;
  /** Where it is shown; null when the node does not keep it. */
  readonly shownRow: number | null;
  readonly value: Cell;
  /** Its weight or its x, under a function of two columns. */
  readonly with?: Cell;
}

interface ExplainedValue {
  readonly value: Cell;
  readonly type: DataType;
  readonly sentence: string;
}

export interface WindowExplanation extends ExplainedValue {
  /** For a running formula: its text, with the values that it names filled in. */
  readonly formula?: string;
  readonly count: number;
  /** In window order. */
  readonly sources: readonly SourceRow[];
  /** The rows on screen that are sources. */
  readonly lit: readonly number[];
}

/** The source rows in one of a node's inputs. */
export interface InputSources {
  /** Which of the node's inputs, from 0. */
  readonly input: number;
  /** The input port's. */
  readonly label: string;
  /** What is wired to it, such as `filter1.rest`. */
  readonly output: string;
  readonly columns: readonly Column[];
  /** The columns that the value depends on. */
  readonly used: readonly string[];
  readonly count: number;
  readonly rows: readonly { readonly row: number; readonly cells: readonly Cell[] }[];
}

/** For a node whose rows are not its input's. */
export interface InputsExplanation extends ExplainedValue {
  readonly inputs: readonly InputSources[];
}

export type Explanation = WindowExplanation | InputsExplanation;

export interface ColumnProfile {
  readonly name: string;
  readonly nulls: number;
  readonly distinct: number;
  readonly least: Cell;
  readonly most: Cell;
  /** Equal stretches from the least to the most, each with the values that it runs between; or the commonest values. */
  readonly bars: readonly { readonly from: Cell; readonly to: Cell; readonly count: number }[];
  readonly isHistogram: boolean;
  /** How many total rows are not counted here. */
  readonly totalsLeftOut?: number;
}

export interface ChartRow {
  /** From 1, among all the rows. */
  readonly row: number;
  readonly x: Cell;
  readonly values: readonly Cell[];
  /** For each value, how many of the group's rows so far have none to draw. A line breaks where this changes. */
  readonly gaps: readonly number[];
}

export interface ChartGroup {
  readonly key: readonly Cell[];
  readonly rowCount: number;
  /** In order along the axis. Of a large group, only those that give its shape. */
  readonly rows: readonly ChartRow[];
}

export interface Chart {
  /** The first few of `groupCount`. */
  readonly groups: readonly ChartGroup[];
  readonly groupCount: number;
  /** How many rows have no place on the axis. */
  readonly unplaced: number;
  /** How many total rows are not drawn. */
  readonly totalsLeftOut?: number;
  /** In order, where the axis is not one of numbers, dates or durations. */
  readonly categories?: readonly Cell[];
}
