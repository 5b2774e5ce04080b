import type { Path } from "../../schemas/json.ts";
import type { Problem, Severity, Span } from "../../schemas/problem.ts";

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
  error(message: string, span?: Span): undefined {
    this.add("error", message, span);
  }

  warn(message: string): void {
    this.add("warning", message);
  }

  private add(severity: Severity, message: string, span?: Span): void {
    this.problems.push({ path: this.prefix.join("."), severity, message, ...(span && { span }) });
  }
}

export const isError = ({ severity }: Problem): boolean => severity === "error";

/** The values that passed their checks. */
export function present<T>(values: readonly (T | undefined)[]): T[] {
  return values.filter((value) => value !== undefined);
}
