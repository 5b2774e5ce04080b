import type { Column } from "../../schemas/column-types.ts";
import { ref } from "./expressions.ts";
import { sourceColumnOf, stepInputs, traitsOf } from "./step-traits.ts";
import { type Plan, project } from "./steps.ts";
import { sameType } from "./type-rules.ts";

/** These columns of the plan's rows, in any order, without the last steps where those only add others or sort. */
export function pruned(plan: Plan, columns: readonly Column[]): Plan {
  let [step, sources] = [plan, columns];
  while (traitsOf(step).rows !== "other") {
    const [from, input] = [step, stepInputs(step)[0] as Plan];
    const found = sources.flatMap(({ name, type }) => {
      const source = sourceColumnOf(from, name)?.name;
      return input.columns.filter((column) => column.name === source && sameType(column.type, type));
    });
    if (found.length < sources.length) break;
    [step, sources] = [input, found];
  }
  return project(
    step,
    columns.map(({ name }, index) => ({ name, value: ref(sources[index] as Column) })),
  );
}
