import { z } from "zod";
import { type Column, scalarKind } from "./column-types.ts";
import { names, numeric } from "./json.ts";
import type { Problem } from "./problem.ts";

export const fileFormat = z.enum(["csv", "tsv", "xlsx", "parquet", "json", "jsonl"]);
export type FileFormat = z.infer<typeof fileFormat>;

const shared = z.object({
  path: z.string().optional(),
  format: fileFormat.optional(),
  delimiter: z.string().optional(),
  decimalMark: z.enum([".", ","]).optional(),
  sheet: z.string().optional(),
});

const declaredColumn = z.object({
  name: z.string().optional(),
  type: scalarKind.optional(),
  format: z.string().optional(),
  /** What a file may call the column instead. */
  from: z.string().optional(),
});
export type DeclaredColumn = z.infer<typeof declaredColumn>;

export const readSettings = shared.extend({
  sheet: z.union([z.string(), numeric]).optional(),
  encoding: z.string().optional(),
  headerRow: numeric.optional(),
  skipFooter: numeric.optional(),
  dateOrder: z.enum(["dmy", "mdy"]).optional(),
  nullValues: names.optional(),
  columns: z.array(declaredColumn).optional(),
  /** Whether `columns` are the file's first ones, in order, whatever their headers say. */
  byPosition: z.boolean().optional(),
  fileColumn: z.string().optional(),
  badRows: z.enum(["fail", "reject"]).optional(),
});
export const writeSettings = shared.extend({
  forSpreadsheet: z.boolean().optional(),
  overwrite: z.boolean().optional(),
});
export type ReadSettings = z.infer<typeof readSettings>;
export type WriteSettings = z.infer<typeof writeSettings>;

/** Paths are relative to the project, with parameters filled in. */
const located = { path: z.string(), format: fileFormat };

/** `pattern` is there when the path may be a glob. In it, whatever a parameter brought is escaped. */
export const readSpec = readSettings.extend({ ...located, pattern: z.string().optional() });
export type ReadSpec = z.infer<typeof readSpec>;
export type WriteSpec = WriteSettings & { readonly path: string; readonly format: FileFormat };

export interface LoadedFile {
  /** Names the loaded rows. It changes whenever a file, or the way it is read, does. */
  readonly table: string;
  readonly columns: readonly Column[];
  readonly rowCount: number;
  /** Names the rows that were rejected, when there are any. */
  readonly rejected?: string;
  /** A query that gives the same rows in a plain DuckDB, when there is one. */
  readonly query?: string;
}

/** What was found where the settings are silent. Of several files, the first. */
export interface Detected {
  files?: number;
  encoding?: string;
  delimiter?: string;
  headerRow?: number;
  sheets?: readonly string[];
  sheet?: string;
  decimalMark?: ReadSettings["decimalMark"];
  dateOrder?: ReadSettings["dateOrder"];
  /** The columns' names, after any mapping. */
  headers?: readonly string[];
}

/** What reading showed. There is no `loaded` when a problem is an error. */
export interface FileDescription {
  readonly loaded?: LoadedFile;
  readonly problems: readonly Problem[];
  readonly detected?: Detected;
}
