// How far an as-of join may look.
import type { DataType } from "../../schemas/column-types.ts";
import type { Period } from "../../schemas/window.ts";
import { code, counted } from "../../engine/message-text.ts";
import { secondsIn } from "../../engine/plan/calendar.ts";
import type { Reach } from "../../engine/plan/steps.ts";
import { isDuration, isEmpty, isNumeric, typeNoun } from "../../engine/plan/type-rules.ts";
import type { Report } from "../../engine/validation/report.ts";
import { exactDistance, timeDistance } from "../shared/distances.ts";
import { checkWhole } from "../shared/values.ts";
import type { AsOfSettings } from "./settings.ts";

const MONTHS_IN: Partial<Record<Period, number>> = { month: 1, quarter: 3, year: 12 };
/** No two dates are further apart than this, and more would overflow. */
const MOST_MONTHS = 120_000;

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
  return timeDistance(amount * (secondsIn(unit) ?? 0), type);
}

export function describeWithin(within: AsOfSettings["within"]): string {
  if (typeof within !== "object") return within === undefined ? "" : ` within ${within}`;
  return within.amount === undefined || !within.unit ? " within …" : ` within ${counted(within.amount, within.unit)}`;
}
