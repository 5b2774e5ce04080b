// Parts of a date or timestamp that are computed from its others.
import { type Calendar, periodNumber, periodsLater, periodStart, USUAL_CALENDAR } from "./calendar.ts";
import { call, type Expression, whole } from "./expressions.ts";
import { DATE, INTEGER } from "./type-rules.ts";

const plus = (value: Expression, n: number): Expression => call("add", INTEGER, value, whole(n));
const remainder = (value: Expression, n: number): Expression => call("remainder", INTEGER, value, whole(n));

/** Never negative, though periods before 1970 have negative numbers. */
const placeInCycle = (number: Expression, length: number): Expression =>
  remainder(plus(remainder(number, length), length), length);

export const secondOf = (timestamp: Expression): Expression =>
  placeInCycle(periodNumber(timestamp, "second", USUAL_CALENDAR), 60);

export function lastDayOf(moment: Expression): Expression {
  const nextMonth = plus(periodNumber(moment, "month", USUAL_CALENDAR), 1);
  return periodsLater(periodStart(nextMonth, "month", USUAL_CALENDAR, DATE), whole(-1), "day");
}

/** Named by the calendar year in which it ends. */
export const fiscalYearOf = (moment: Expression, calendar: Calendar): Expression =>
  plus(periodNumber(moment, "year", calendar), calendar.yearStart === 1 ? 1970 : 1971);

export const fiscalQuarterOf = (moment: Expression, calendar: Calendar): Expression =>
  plus(placeInCycle(periodNumber(moment, "quarter", calendar), 4), 1);
