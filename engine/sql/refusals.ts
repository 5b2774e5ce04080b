// Finds what a dialect cannot run.
import { argumentsOf, type Expression, literal, ref } from "../plan/expressions.ts";
import { stepExpressions } from "../plan/step-traits.ts";
import type { Plan, StepKind } from "../plan/steps.ts";
import { TEXT } from "../plan/type-rules.ts";
import type { Dialect, Refusal } from "./dialect.ts";

export interface Refused {
  readonly refusal: Refusal;
  /** The refused expression, then each that it is an argument of. */
  readonly within: readonly Expression[];
}

/** Typed-in cells that could be refused, which is too few to make a literal of each. */
const unusualCells = (step: Plan): Expression[] =>
  step.kind === "values" ? step.rows.flat().flatMap((cell) => (cell?.includes("\0") ? literal(cell, TEXT) : [])) : [];

const RECURSIVE: readonly StepKind[] = ["recurrence", "tally", "walk"];

export const lacksStep = ({ kind }: Plan, dialect: Dialect): boolean => RECURSIVE.includes(kind) && !dialect.recursion;

export function refusedIn(step: Plan, { refusals }: Dialect): Refused[] {
  function search(value: Expression, outer: readonly Expression[]): Refused[] {
    const within = [value, ...outer];
    const refusal = refusals.find(({ applies }) => applies(value));
    return [...(refusal ? [{ refusal, within }] : []), ...argumentsOf(value).flatMap((each) => search(each, within))];
  }
  if (refusals.length === 0) return [];
  return [...step.columns.map(ref), ...stepExpressions(step), ...unusualCells(step)].flatMap((each) =>
    search(each, []),
  );
}
