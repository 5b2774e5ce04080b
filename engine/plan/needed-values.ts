import { columnsUsed, type Expression } from "./expressions.ts";
import type { Aggregate, AggregateFunction } from "./windows.ts";

/** A pick takes a null as it takes any value, and a condition that is null is not met. */
const TAKING_NULLS: readonly AggregateFunction[] = ["first", "last", "nth", "any", "every", "none"];

/** An aggregate skips a row on which one of these is null. */
export function neededValues({ function: name, value, with: second, ignoreNulls }: Aggregate): Expression[] {
  if (TAKING_NULLS.includes(name) && !ignoreNulls) return [];
  return (second ? [value, second] : [value]).filter((each) => columnsUsed(each).length > 0);
}
