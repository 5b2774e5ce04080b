// Where a plan runs: on the server that has all of its sources, or else in DuckDB.
import type { Server } from "../../schemas/tables.ts";
import { type Expression, literal, ref } from "../plan/expressions.ts";
import { callExpressions } from "../plan/row-preserving-chains.ts";
import { inputsOf, perStep, type Plan, stepsOf } from "../plan/steps.ts";
import { TEXT } from "../plan/types.ts";
import type { Dialect, Refusal } from "../sql/dialect.ts";
import { BACKENDS } from "./registry.ts";

function expressionsOf(step: Plan): readonly (Expression | undefined)[] {
  switch (step.kind) {
    case "values":
      return step.rows
        .flat()
        .filter((cell) => cell?.includes("\0"))
        .map((cell) => literal(cell, TEXT));
    case "project":
      return step.values.map(({ value }) => value);
    case "filter":
      return [step.condition];
    case "sort":
      return step.keys.map(({ value }) => value);
    case "window":
      return [
        ...step.partitionBy,
        ...step.orderBy.map(({ value }) => value),
        ...step.calls.flatMap(({ call }) => callExpressions(call)),
      ];
    case "aggregate":
      return [...step.groupBy, ...step.aggregates.flatMap(({ aggregate }) => [aggregate.value, aggregate.where])];
    case "join":
      return [...step.on, step.asOf].flatMap((pair) => [pair?.left, pair?.right]);
    case "repeat":
      return [step.times];
    default:
      return [];
  }
}

function partsOf(value: Expression | undefined): Expression[] {
  if (!value) return [];
  return [
    value,
    ...(value.kind === "call" ? value.args : value.kind === "convert" ? [value.value] : []).flatMap(partsOf),
  ];
}

export interface Refused {
  readonly refusal: Refusal;
  readonly sign: string;
}

export function refusedIn(step: Plan, { refusals }: Dialect): Refused[] {
  const parts = refusals.length ? [...step.columns.map(ref), ...expressionsOf(step).flatMap(partsOf)] : [];
  return parts.flatMap((part) => {
    const refusal = refusals.find(({ signIn }) => signIn(part) !== undefined);
    return refusal ? { refusal, sign: refusal.signIn(part) ?? "" } : [];
  });
}

/** Typed-in rows go along in a query's text, of which Trino takes a million characters. */
const LONGEST_INLINED = 100_000;

type Place = Server | "here" | "anywhere";

function together(places: readonly Place[]): Place {
  const [first = "anywhere", ...others] = places.filter((place) => place !== "anywhere");
  const isOne =
    typeof first === "object" && others.every((other) => other !== "here" && other.connection === first.connection);
  return isOne || first === "anywhere" ? first : "here";
}

function placing(minds: (step: Plan, server: Server) => boolean): (plan: Plan) => Server | undefined {
  function placeOf(step: Plan): Place {
    if (step.kind === "scan") return "here";
    if (step.kind === "table") return step.source;
    if (step.kind === "values") return JSON.stringify(step.rows).length > LONGEST_INLINED ? "here" : "anywhere";
    const place = together(inputsOf(step).map(remembered));
    return typeof place === "object" && minds(step, place) ? "here" : place;
  }
  const remembered: (step: Plan) => Place = perStep(placeOf);
  return (plan) => {
    const place = remembered(plan);
    return typeof place === "object" ? place : undefined;
  };
}

/** The one server that all of the plan's sources are on. */
export const sourceServerOf = placing(() => false);

/** The server that computes the plan. A step that it would refuse, such as one over typed-in rows, stays in DuckDB. */
export const serverOf = placing((step, { kind }) => {
  const typedIn = inputsOf(step).flatMap((input) => (sourceServerOf(input) ? [] : stepsOf(input)));
  return [step, ...typedIn].some((each) => refusedIn(each, BACKENDS[kind].dialect).length > 0);
});
