// How far apart two values may be, in the measure that `distanceBetween` gives for their type.
import type { DataType } from "../../schemas/column-types.ts";
import { MICROSECONDS } from "../../engine/plan/durations.ts";
import { float, literal, whole } from "../../engine/plan/expressions.ts";
import type { Reach } from "../../engine/plan/steps.ts";
import { decimal, scaleOf } from "../../engine/plan/type-rules.ts";

/** No two dates or durations are further apart than this, and more would overflow. */
const MOST_MICROSECONDS = 9e18;
const MOST_EXACT = 1e20;
const DAY = 24 * MICROSECONDS.hour;

/** Cut to the columns' places, which is as near as two of their values can be. */
export function exactDistance(amount: number, type: DataType): Reach {
  if (type.kind === "number" || amount >= MOST_EXACT) return { distance: float(amount) };
  const [units, places = ""] = amount
    .toLocaleString("en", { useGrouping: false, maximumFractionDigits: 20 })
    .split(".");
  const kept = places.slice(0, scaleOf(type));
  return { distance: literal(kept ? `${units}.${kept}` : `${units}`, decimal(scaleOf(type))) };
}

export function timeDistance(seconds: number, type: DataType): Reach {
  // To the microsecond, as timestamps are: 0.1 hours is otherwise a hair over 360 seconds.
  const length = Math.min(Math.round(seconds * MICROSECONDS.second), MOST_MICROSECONDS);
  return { distance: whole(type.kind === "date" ? Math.floor(length / DAY) : length) };
}
