import { z } from "zod";
import type { Column } from "./column.ts";
import type { Problem } from "./problem.ts";

export const fileFormat = z.enum(["csv", "tsv", "parquet", "json", "jsonl"]);
export type FileFormat = z.infer<typeof fileFormat>;

/** A file to read or write. Its path is relative to the project, with parameters filled in. */
export const fileSpec = z.object({ path: z.string(), format: fileFormat, delimiter: z.string().optional() });
export type FileSpec = z.infer<typeof fileSpec>;

export interface LoadedFile {
  /** Names the loaded rows. It changes whenever the file, or the way it is read, does. */
  readonly table: string;
  readonly columns: readonly Column[];
  readonly rowCount: number;
}

/** What reading a file showed. There is no `loaded` when a problem is an error. */
export interface FileDescription {
  readonly loaded?: LoadedFile;
  readonly problems: readonly Problem[];
}
