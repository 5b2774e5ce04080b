import type { Column } from "../../schemas/column.ts";
import { kept } from "./expressions.ts";
import { fingerprint } from "./fingerprint.ts";
import { inputsOf, join, mapInputs, project, stepsOf, union, window, withRowNumbers, type Plan } from "./steps.ts";

/** The rows with a last column that counts them from 1. */
export function withRowId(rows: Plan, rowId: Column): Plan {
  const [numbered, value] = withRowNumbers(rows);
  return project(numbered, [...rows.columns.map(kept), { name: rowId.name, value }]);
}

/**
 * The plan with one more column: the number of the row of `source` that each row came from. Undefined unless every row
 * has exactly one, which it has not after an aggregate, or a union with other rows.
 */
export function carryingRowId(plan: Plan, source: Plan, rowId: Column): Plan | undefined {
  const carrying = new Map<Plan, Plan | undefined>();

  function carried(step: Plan): Plan | undefined {
    if (fingerprint(step) === fingerprint(source)) return withRowId(step, rowId);
    const inputs = inputsOf(step).map((input) => carrying.get(input));
    const [first, second] = inputs;
    if (step.kind === "union") return inputs.every((input) => input !== undefined) ? union(inputs) : undefined;
    if (step.kind === "join") {
      if (first && step.how !== "right" && step.how !== "full") return join(first, step.right, step);
      return second && (step.how === "inner" || step.how === "right") ? join(step.left, second, step) : undefined;
    }
    if (!first || step.kind === "aggregate") return undefined;
    if (step.kind === "project") return project(first, [...step.values, kept(rowId)]);
    if (step.kind === "window") return window(first, step, step.calls);
    return { ...(mapInputs(step, () => first) as Plan), columns: [...step.columns, rowId] };
  }

  for (const step of stepsOf(plan)) carrying.set(step, carried(step));
  return carrying.get(plan);
}
