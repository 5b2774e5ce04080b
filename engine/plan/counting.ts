import { TRUE } from "./expressions.ts";
import { aggregate, type Plan } from "./steps.ts";

/** The earliest step that has as many rows. Most edits leave it alone, so most counts are known already. */
export function countedStep(plan: Plan): Plan {
  let step = plan;
  while (step.kind === "project" || step.kind === "window" || step.kind === "sort") step = step.input;
  return step;
}

export const countPlan = (plan: Plan): Plan =>
  aggregate(countedStep(plan), [], [{ name: "rows", aggregate: { function: "count", value: TRUE } }]);
