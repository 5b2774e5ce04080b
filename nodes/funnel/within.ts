// How long an attempt may take.
import type { Column } from "../../schemas/column-types.ts";
import { code, counted, quote } from "../../engine/message-text.ts";
import { monthsIn, secondsIn } from "../../engine/plan/calendar.ts";
import type { Reach } from "../../engine/plan/steps.ts";
import { isEmpty, isNumeric } from "../../engine/plan/type-rules.ts";
import type { Report } from "../../engine/validation/report.ts";
import { exactDistance, timeDistance } from "../shared/distances.ts";
import type { WithinSettings } from "./settings.ts";

const DAYS_IN_A_MONTH = 365.25 / 12;

/** Between numbers it is an amount without a unit. */
export function checkWithin(
  { amount, unit }: WithinSettings,
  time: Column | undefined,
  report: Report,
): Reach | undefined {
  const isAmount = amount !== undefined && amount >= 0;
  if (!isAmount)
    report.at("amount").error(`The time limit must be 0 or more${amount === undefined ? "" : `, not ${amount}`}.`);
  const months = unit && monthsIn(unit);
  if (months) {
    const days = counted(Math.round((isAmount ? amount : 1) * months * DAYS_IN_A_MONTH), "day");
    return report
      .at("unit")
      .error(
        `A ${unit} has no one length, so some attempts would get longer than others; count in weeks or less, such as ${days}.`,
      );
  }
  // A column without values begins no attempt, however long one may take.
  if (!time || isEmpty(time.type)) return undefined;
  if (isNumeric(time.type)) {
    if (unit)
      return report
        .at("unit")
        .error(`${quote(time.name)} holds numbers, not times, so ${code("within")} must be an amount without a unit.`);
    return isAmount ? exactDistance(amount, time.type) : undefined;
  }
  if (!unit) return report.at("unit").error("Choose what the time limit is counted in.");
  return isAmount ? timeDistance(amount * (secondsIn(unit) ?? 0), time.type) : undefined;
}

export const describeWithin = ({ amount, unit }: WithinSettings): string =>
  amount === undefined ? "…" : unit ? counted(amount, unit) : String(amount);
