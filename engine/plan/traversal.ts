import { stepInputs } from "./step-traits.ts";
import type { Plan } from "./steps.ts";
import { topologicalOrder } from "./topological-order.ts";

/** Every step once, each after its inputs, down to those that are `known`. */
export const stepsOf = (plan: Plan, isKnown?: (step: Plan) => boolean): Plan[] =>
  topologicalOrder([plan], stepInputs, isKnown);

/** A function of steps that is worked out once for each, from the sources up, so that it may ask about a step's inputs. */
export function perStep<T>(compute: (step: Plan) => T): (plan: Plan) => T {
  const known = new WeakMap<Plan, T>();
  return (plan) => {
    if (!known.has(plan)) for (const step of stepsOf(plan, (each) => known.has(each))) known.set(step, compute(step));
    return known.get(plan) as T;
  };
}
