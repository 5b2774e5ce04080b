// The step of a node that last did more to a column than copy it.
import { type CompiledNode, planOf } from "../../../graph/compiled-nodes.ts";
import type { Expression } from "../../../plan/expressions.ts";
import { type InputColumn, sourceColumnOf } from "../../../plan/step-traits.ts";
import type { Plan, Step } from "../../../plan/steps.ts";
import type { Aggregate } from "../../../plan/windows.ts";

export type Making =
  /** `inputs` are the places of those that the column may be from: one output may be wired to several. */
  | { readonly kind: "copy"; readonly inputs: readonly number[]; readonly name: string }
  | { readonly kind: "value"; readonly step: Step<"project">; readonly name: string; readonly value: Expression }
  | { readonly kind: "group"; readonly step: Step<"aggregate">; readonly name: string; readonly aggregate: Aggregate }
  | { readonly kind: "other" };

/** `isWritten` tells the values that the user wrote, which count as made even when they only name a column. */
export function makingOf(
  { feeds }: CompiledNode,
  plan: Plan,
  column: string,
  isWritten: (value: Expression) => boolean = () => false,
): Making {
  for (let at: InputColumn | undefined = { input: plan, name: column }; at;) {
    const { input: step, name }: InputColumn = at;
    const inputs = feeds.flatMap((feed, index) => (planOf(feed) === step ? index : []));
    if (inputs.length) return { kind: "copy", inputs, name };
    const aggregate = step.kind === "aggregate" && step.aggregates.find((each) => each.name === name)?.aggregate;
    if (aggregate) return { kind: "group", step, name, aggregate };
    // Totals follow the groups that they are made like.
    at = step.kind === "union" && step.spans ? { input: step.parts[0] as Plan, name } : sourceColumnOf(step, name);
    const value = step.kind === "project" && step.values.find((each) => each.name === name)?.value;
    if (value && (!at || isWritten(value))) return { kind: "value", step, name, value };
  }
  return { kind: "other" };
}
