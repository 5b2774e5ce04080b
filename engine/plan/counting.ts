import { TRUE } from "./expressions.ts";
import { stepInputs, traitsOf } from "./step-traits.ts";
import { aggregate, type Plan } from "./steps.ts";

/** The earliest step that has as many rows. Most edits leave it alone, so most counts are known already. */
export function countedStep(plan: Plan): Plan {
  let step = plan;
  while (traitsOf(step).rows !== "other") step = stepInputs(step)[0] as Plan;
  return step;
}

export const countPlan = (plan: Plan): Plan =>
  aggregate(countedStep(plan), [], [{ name: "rows", aggregate: { function: "count", value: TRUE } }]);
