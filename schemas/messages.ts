// The editor's private HTTP messages: schemas for what the server receives, types for what it answers.
import { z } from "zod";
import type { Cell, Column } from "./column.ts";
import { readSpec } from "./files.ts";
import type { ProjectProblem } from "./problem.ts";

export const MAX_PAGE_ROWS = 1000;

/** Where the project is in the workspace; null until it is saved. */
const projectPath = z.string().nullable();

export const describeRequest = z.object({ projectPath, files: z.array(readSpec) });
export const runRequest = z.object({ projectPath, project: z.string() });
export const previewRequest = runRequest.extend({
  output: z.string(),
  offset: z.int().min(0),
  limit: z.int().min(1).max(MAX_PAGE_ROWS),
});
export const probeRequest = runRequest.extend({ node: z.string() });
export const downloadRequest = runRequest.extend({ output: z.string(), format: z.enum(["csv", "xlsx"]) });
export const saveRequest = z.object({
  path: z.string(),
  text: z.string(),
  /** The revision that may be replaced; null when no file may be. */
  replaces: z.string().nullable(),
});
export const exampleRequest = z.object({ id: z.string() });

export type DescribeRequest = z.infer<typeof describeRequest>;
export type RunRequest = z.infer<typeof runRequest>;
export type PreviewRequest = z.infer<typeof previewRequest>;
export type ProbeRequest = z.infer<typeof probeRequest>;
export type DownloadRequest = z.infer<typeof downloadRequest>;
export type SaveRequest = z.infer<typeof saveRequest>;

export interface WorkspaceInfo {
  readonly root: string;
  readonly examples: readonly { readonly id: string; readonly name: string }[];
}

export interface WorkspaceFiles {
  readonly projects: readonly string[];
}

export interface FolderEntry {
  readonly name: string;
  /** In the workspace, or absolute under an allowed folder. */
  readonly path: string;
  /** Missing for a folder. */
  readonly size?: number;
}

/** The header of a download that lists what its format did not keep. */
export const LOSSES_HEADER = "Mullion-Losses";

export interface StoredProject {
  readonly text: string;
  readonly revision: string;
}

/** When not saved, `revision` is that of the file in the way. */
export interface SaveResult {
  readonly saved: boolean;
  readonly revision: string;
}

export interface Page {
  readonly columns: readonly Column[];
  readonly rows: readonly (readonly Cell[])[];
  readonly rowCount: number;
  readonly warnings: readonly ProjectProblem[];
}

export interface RunResult {
  readonly written: readonly { readonly node: string; readonly path: string; readonly rowCount: number }[];
  readonly warnings: readonly ProjectProblem[];
}

export interface Failure {
  readonly message: string;
  readonly problems: readonly ProjectProblem[];
}
