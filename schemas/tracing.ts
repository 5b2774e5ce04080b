// Tracing: from a value back to the cells that it came from.
import { z } from "zod";
import type { Cell, Column, DataType } from "./column-types.ts";
import { MAX_PAGE_ROWS, runRequest } from "./messages.ts";

export const cellAddress = z.object({
  /** A node's id, or a port as `inputs` names it: `filter1.rest`. */
  output: z.string(),
  /** From 1, in the output's own order. */
  row: z.int().min(1),
  column: z.string(),
});
export const traceQuery = cellAddress.extend({
  /** Which rows of each output to list. */
  offset: z.int().min(0),
  limit: z.int().min(0).max(MAX_PAGE_ROWS),
  /** Lists the rows of this output alone, for a later page. The others are still counted. */
  only: z.string().optional(),
});
export const traceRequest = runRequest.extend(traceQuery.shape);
export const workbookRequest = runRequest.extend(cellAddress.shape);

export type CellAddress = z.infer<typeof cellAddress>;
export type TraceQuery = z.infer<typeof traceQuery>;
export type TraceRequest = z.infer<typeof traceRequest>;

/** Where a Read's row starts. */
export interface Place {
  /** Relative to the project, with forward slashes. */
  readonly file: string;
  readonly sheet?: string;
  /** From 1. In a workbook it is the sheet's row, and in Parquet and JSON it counts records. */
  readonly line: number;
}

export interface TracedRow {
  readonly row: number;
  readonly cells: readonly Cell[];
  /** The columns whose cells went into the value. A row that was only counted or matched has none. */
  readonly used: readonly string[];
  /** For a Read's row. */
  readonly place?: Place;
}

/** The rows of one output that a value came from. */
export interface TracedRows {
  readonly output: string;
  readonly columns: readonly Column[];
  /** For a Read Table: the columns of its primary key, which name a row. Empty if it has none. */
  readonly key?: readonly string[];
  /** For each column with cells that went into the value, how many did. */
  readonly used: readonly { readonly column: string; readonly rowCount: number }[];
  readonly rowCount: number;
  /** One page, in ascending order. */
  readonly rows: readonly TracedRow[];
}

export interface TypedValue {
  readonly value: Cell;
  readonly type: DataType;
}

/** A value in a formula, in place of the name that the formula gives it. */
export interface Operand extends TypedValue {
  readonly name: string;
  /** Missing for a parameter, and for a value that no node shows. */
  readonly cell?: CellAddress;
}

export interface StepWords {
  /** How the node made this value. */
  readonly sentence: string;
  /** The formula's own text, cut at each column or parameter that it names. */
  readonly formula?: readonly (string | Operand)[];
}

/** How one node made a value from its inputs. */
export interface TraceStep extends TypedValue, StepWords {
  /** In port order. A source has none. */
  readonly inputs: readonly TracedRows[];
  /** For a Read, a Read Table or a Table: the row itself. */
  readonly source?: TracedRows;
}

export interface TracedSources extends TypedValue {
  /** The rows of each Read, Read Table and Table, in order of node id. */
  readonly sources: readonly TracedRows[];
  /** The outputs that the value passed through, each after its inputs, with the columns that held it there. */
  readonly path: readonly { readonly output: string; readonly columns: readonly string[] }[];
}

/** How many rows of each column the command line and the API list, unless they are told. */
export const LISTED_ROWS = 1000;

/** The cells of one column of a source, as `mullion trace` prints them. */
export interface SourceCells {
  readonly node: string;
  /** Only for a Read's rejected rows. */
  readonly port?: string;
  readonly column: string;
  /** The first few of `rowCount`. */
  readonly rows: readonly number[];
  readonly rowCount: number;
  /** For a Read: one for each of `rows`. */
  readonly places?: readonly Place[];
  /** For a Read Table with a primary key: one for each of `rows`. */
  readonly keys?: readonly Readonly<Record<string, Cell>>[];
}

export interface TracedCells extends TypedValue {
  readonly sources: readonly SourceCells[];
}
