// What the form's bars show.
import { test, TRUE, whole } from "../../engine/plan/expressions.ts";
import type { Plan } from "../../engine/plan/steps.ts";
import type { Aggregate } from "../../engine/plan/windows.ts";
import { measured } from "../shared/hints/evidence.ts";
import { eventsOf, type Funnel, shownAttempts } from "./attempts.ts";

/** One row: for each step, the partitions that reach it. */
export function stepCounts(input: Plan, funnel: Funnel): Plan {
  const { rows, reached } = shownAttempts(eventsOf(input, funnel), funnel);
  const reaching = (step: number): Aggregate => ({
    function: "count",
    value: TRUE,
    where: test("greater", reached, whole(step)),
  });
  return measured(rows, [...funnel.conditions.keys()].map(reaching));
}

/** Only none is 0%, and only all 100%. */
export function percentage(part: number, all: number): string {
  const tenths = Math.round((1000 * part) / all);
  if (tenths === 0 && part > 0) return "<0.1%";
  return tenths === 1000 && part < all ? ">99.9%" : `${tenths / 10}%`;
}
