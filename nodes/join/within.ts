// How far an as-of join may look.
import type { DataType } from "../../schemas/column-types.ts";
import type { Period } from "../../schemas/window.ts";
import { code, counted } from "../../engine/message-text.ts";
import { secondsIn } from "../../engine/plan/calendar.ts";
import { MICROSECONDS } from "../../engine/plan/durations.ts";
import { literal, whole } from "../../engine/plan/expressions.ts";
import type { Reach } from "../../engine/plan/steps.ts";
import { decimal, isDuration, isEmpty, isNumeric, NUMBER, scaleOf, typeNoun } from "../../engine/plan/type-rules.ts";
import type { Report } from "../../engine/validation/report.ts";
import { checkWhole } from "../shared/values.ts";
import type { AsOfSettings } from "./settings.ts";

const MONTHS_IN: Partial<Record<Period, number>> = { month: 1, quarter: 3, year: 12 };
/** No two dates or durations are further apart than these, and more would overflow. */
const MOST_MONTHS = 120_000;
const MOST_MICROSECONDS = 9e18;
const MOST_EXACT = 1e20;
const DAY = 24 * MICROSECONDS.hour;

/** Cut to the columns' places, which is as near as two of their values can be. */
function exactDistance(amount: number, type: DataType): Reach {
  if (type.kind === "number" || amount >= MOST_EXACT) return { distance: literal(String(amount), NUMBER) };
  const [units, places = ""] = amount
    .toLocaleString("en", { useGrouping: false, maximumFractionDigits: 20 })
    .split(".");
  const kept = places.slice(0, scaleOf(type));
  return { distance: literal(kept ? `${units}.${kept}` : `${units}`, decimal(scaleOf(type))) };
}

/** `type` holds the values of both columns. A bare number beside dates counts days. */
export function checkWithin(
  within: AsOfSettings["within"],
  type: DataType | undefined,
  report: Report,
): Reach | undefined {
  if (within === undefined) return undefined;
  const isBare = typeof within === "number";
  const { amount, unit = isBare && type?.kind === "date" ? "day" : undefined } = isBare ? { amount: within } : within;
  const atAmount = isBare ? report : report.at("amount");
  if (!isBare && !unit) report.at("unit").error("Choose what the distance is counted in.");
  if (amount === undefined || amount < 0)
    return atAmount.error(`The distance must be 0 or more${amount === undefined ? "" : `, not ${amount}`}.`);
  // Columns without values match nothing, however far they may look.
  if (!type || isEmpty(type) || (!isBare && !unit)) return undefined;

  if (isNumeric(type))
    return unit
      ? report.error(`These columns hold numbers, so ${code("within")} must be a number without a unit.`)
      : exactDistance(amount, type);
  if (!unit)
    return report.error(
      `The distance from ${typeNoun(type)} needs a unit; give an ${code("amount")} and a ${code("unit")}.`,
    );
  const months = MONTHS_IN[unit];
  if (months && isDuration(type)) return report.at("unit").error(`A duration has no ${unit}s; count in weeks or less.`);
  if (months) {
    const count = checkWhole(amount, 0, `The number of ${unit}s`, atAmount);
    return count === undefined ? undefined : { months: Math.min(count * months, MOST_MONTHS) };
  }
  // To the microsecond, as timestamps are: 0.1 hours is otherwise a hair over 360 seconds.
  const length = Math.min(Math.round(amount * (secondsIn(unit) ?? 0) * MICROSECONDS.second), MOST_MICROSECONDS);
  return { distance: whole(type.kind === "date" ? Math.floor(length / DAY) : length) };
}

export function describeWithin(within: AsOfSettings["within"]): string {
  if (typeof within !== "object") return within === undefined ? "" : ` within ${within}`;
  return within.amount === undefined || !within.unit ? " within …" : ` within ${counted(within.amount, within.unit)}`;
}
