// Where a plan runs: on the server that has all of its sources, or else in DuckDB.
import type { Server } from "../../schemas/tables.ts";
import { stepInputs } from "../plan/step-traits.ts";
import type { Plan } from "../plan/steps.ts";
import { perStep, stepsOf } from "../plan/traversal.ts";
import { refusedIn } from "../sql/refusals.ts";
import { BACKENDS } from "./registry.ts";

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
    const place = together(stepInputs(step).map(remembered));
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
  const typedIn = stepInputs(step).flatMap((input) => (sourceServerOf(input) ? [] : stepsOf(input)));
  return [step, ...typedIn].some((each) => refusedIn(each, BACKENDS[kind].dialect).length > 0);
});
