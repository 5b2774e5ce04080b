import type { Caveat, Column } from "../../schemas/column-types.ts";
import type { Path } from "../../schemas/json.ts";
import type { Finding, Problem, Severity, Span } from "../../schemas/problem.ts";

/** A place in a node's settings. */
export interface Origin {
  readonly path: Path;
  /** Where in the setting's text, when it is not the whole of it. */
  readonly span?: Span;
  /** Which column the part is for, where one formula serves several. */
  readonly subject?: string;
}

/** A setting that names a column or a parameter. */
export interface Mention extends Origin {
  /** A `declaration` gives a new column its name. A `placeholder` is a parameter written like `${name}`, in a path. */
  readonly kind: "column" | "declaration" | "parameter" | "placeholder";
  readonly name: string;
  /** The column that it resolved to: one of an input's, or one that this node declares. Missing when there is none. */
  readonly column?: Column;
}

/** What a validator found, besides its result. */
interface Findings {
  readonly problems: Problem[];
  readonly mentions: Mention[];
  readonly doubts: Caveat[];
  /** Where each expression, window call and aggregate came from. Kept beside the plan, to stay out of its fingerprint. */
  readonly origins: Map<object, Origin>;
  /** The input column that each recomputed one takes its name from. */
  readonly namesakes: Map<Column, Column>;
}

/** Collects a validator's problems, mentions and origins. `at` gives a view on one setting that adds to the same. */
export class Report {
  constructor(
    private readonly findings: Findings = {
      problems: [],
      mentions: [],
      doubts: [],
      origins: new Map(),
      namesakes: new Map(),
    },
    private readonly prefix: Path = [],
  ) {}

  get problems(): Problem[] {
    return this.findings.problems;
  }

  get mentions(): readonly Mention[] {
    return this.findings.mentions;
  }

  get doubts(): readonly Caveat[] {
    return this.findings.doubts;
  }

  get origins(): ReadonlyMap<object, Origin> {
    return this.findings.origins;
  }

  at(...path: Path): Report {
    return new Report(this.findings, [...this.prefix, ...path]);
  }

  /** Gives undefined, so that a check can `return report.error(…)` in place of its value. */
  error(message: string, span?: Span): undefined {
    this.problems.push({ path: this.prefix.join("."), severity: "error", message, ...(span && { span }) });
  }

  /** As `error`, for a column that would suit but for its caveat. The analysis makes a question of it. */
  doubt(caveat: Caveat): undefined {
    this.findings.doubts.push(caveat);
  }

  warn(message: string): void {
    this.problems.push({ path: this.prefix.join("."), severity: "warning", message });
  }

  /** For a finding whose path starts at this setting, such as a question. */
  found(severity: Severity, { path, ...finding }: Finding): void {
    this.problems.push({ path: [...this.prefix, path].join("."), severity, ...finding });
  }

  mention(mention: Omit<Mention, "path">): void {
    const namesake = mention.column && this.findings.namesakes.get(mention.column);
    this.findings.mentions.push({ ...mention, ...(namesake && { column: namesake }), path: this.prefix });
  }

  /** For a column that is computed anew under the name it has: a mention of it follows a rename of the old one. */
  recomputes(old: Column, column: Column): void {
    const { namesakes } = this.findings;
    namesakes.set(column, namesakes.get(old) ?? old);
  }

  /** Records that this setting is the origin of a part of the plan, and gives that part. */
  produces<Part extends object>(part: Part, span?: Span, subject?: string): Part {
    if (!this.origins.has(part))
      this.findings.origins.set(part, { path: this.prefix, span, ...(subject && { subject }) });
    return part;
  }
}

export const isError = ({ severity }: Problem): boolean => severity === "error";

/** The values that passed their checks. */
export function present<T>(values: readonly (T | undefined)[]): T[] {
  return values.filter((value) => value !== undefined);
}
