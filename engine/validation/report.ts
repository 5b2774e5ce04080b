import type { Path } from "../../schemas/json.ts";
import type { Finding, Problem, Severity } from "../../schemas/problem.ts";

type Details = Pick<Problem, "span" | "missing">;

/** Collects a validator's problems. `at` gives a view on one setting that adds to the same list. */
export class Report {
  constructor(
    readonly problems: Problem[] = [],
    private readonly prefix: Path = [],
  ) {}

  at(...path: Path): Report {
    return new Report(this.problems, [...this.prefix, ...path]);
  }

  /** Gives undefined, so that a check can `return report.error(…)` in place of its value. */
  error(message: string, details?: Details): undefined {
    this.add("error", message, details);
  }

  warn(message: string): void {
    this.add("warning", message);
  }

  /** For a finding whose path starts at this setting, such as a question. */
  found(severity: Severity, { path, ...finding }: Finding): void {
    this.problems.push({ path: [...this.prefix, path].join("."), severity, ...finding });
  }

  private add(severity: Severity, message: string, details?: Details): void {
    this.problems.push({ path: this.prefix.join("."), severity, message, ...details });
  }
}

export const isError = ({ severity }: Problem): boolean => severity === "error";

/** The values that passed their checks. */
export function present<T>(values: readonly (T | undefined)[]): T[] {
  return values.filter((value) => value !== undefined);
}
