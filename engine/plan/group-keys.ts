import type { Expression } from "./expressions.ts";
import { digest } from "./fingerprint.ts";
import type { Step } from "./steps.ts";
import type { Aggregate } from "./windows.ts";

/** Whether an aggregate is one of the keys, as the group's first row spells it. */
export function showsKey(
  { groupBy }: Step<"aggregate">,
  { function: name, value, where, minValues }: Aggregate,
): boolean {
  if (name !== "first" || where || minValues) return false;
  const spelled = (key: Expression): Expression =>
    (key.kind === "call" && key.operation === "fold_case" && key.args[0]) || key;
  return groupBy.some((key) => [key, spelled(key)].map(digest).includes(digest(value)));
}
