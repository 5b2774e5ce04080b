export type Severity = "error" | "warning";

/** A stretch of a formula's text. */
export interface Span {
  readonly from: number;
  readonly to: number;
}

export interface Problem {
  /** The setting, like `aggregations.0.column`; empty for the node as a whole. */
  readonly path: string;
  readonly severity: Severity;
  readonly message: string;
  readonly span?: Span;
  /** The column that is asked for but not there. */
  readonly missing?: string;
}

/** `node` is null for a problem of the project itself, whose path then starts at the top of the file. */
export interface ProjectProblem extends Problem {
  readonly node: string | null;
}
