import type { DataType } from "../../schemas/column-types.ts";
import type { Period } from "../../schemas/window.ts";
import { widened } from "./conversions.ts";
import { call, type Expression, literal, type Operation, whole } from "./expressions.ts";
import { DATE, INTEGER, isDuration, TIMESTAMP } from "./type-rules.ts";
import { fromMicroseconds, inMicroseconds } from "./duration-arithmetic.ts";
import { MICROSECONDS } from "./durations.ts";

export interface Calendar {
  /** From 0 for Monday. */
  readonly weekStart: number;
  /** From 1 for January. */
  readonly yearStart: number;
  /** From 0 for Monday, in ascending order. Never all seven. */
  readonly weekend: readonly number[];
  /** Dates, in ascending order, and none twice. */
  readonly holidays: readonly string[];
}

export const USUAL_CALENDAR: Calendar = { weekStart: 0, yearStart: 1, weekend: [5, 6], holidays: [] };

/** 1 January 1970, day 0, was a Thursday. */
export const FIRST_MONDAY = 4;
const EPOCH = literal("1970-01-01", DATE);

interface Measure {
  readonly count: Operation;
  readonly add: Operation;
}

const SECONDS: Measure = { count: "epoch_second", add: "add_seconds" };
const DAYS: Measure = { count: "epoch_day", add: "add_days" };
const MONTHS: Measure = { count: "epoch_month", add: "add_months" };

/** Every period is a fixed number of seconds, days or months. */
const LENGTHS: Record<Period, readonly [number, Measure]> = {
  second: [1, SECONDS],
  minute: [60, SECONDS],
  hour: [3600, SECONDS],
  day: [1, DAYS],
  week: [7, DAYS],
  month: [1, MONTHS],
  quarter: [3, MONTHS],
  year: [12, MONTHS],
};

/** Months have no one length. */
export function secondsIn(period: Period): number | undefined {
  const [length, measure] = LENGTHS[period];
  return measure === MONTHS ? undefined : length * (measure === DAYS ? 86_400 : 1);
}

/** Undefined for a period that is shorter than a month. */
export function monthsIn(period: Period): number | undefined {
  const [length, measure] = LENGTHS[period];
  return measure === MONTHS ? length : undefined;
}

export const isTimeOfDay = (period: Period): boolean => LENGTHS[period][1] === SECONDS;

/** Where period 0 begins, in its own measure from 1970. */
function originOf(period: Period, { weekStart, yearStart }: Calendar): number {
  if (period === "week") return FIRST_MONDAY + weekStart;
  return period === "quarter" || period === "year" ? yearStart - 1 : 0;
}

const plus = (value: Expression, n: number): Expression => (n ? call("add", INTEGER, value, whole(n)) : value);
const times = (value: Expression, n: number): Expression =>
  n > 1 ? call("multiply", INTEGER, value, whole(n)) : value;

/**
 * Numbers the periods so that neighbours differ by one: a calendar frame is then a plain range of numbers.
 * A duration has only seconds, minutes and hours. `every` joins that many of them into one bucket; it divides the day,
 * so counting from 1970 is counting from midnight.
 */
export function periodNumber(moment: Expression, period: Period, calendar: Calendar, every = 1): Expression {
  const [each, { count }] = LENGTHS[period];
  const length = each * every;
  if (isDuration(moment.type))
    return call("floor_divide", INTEGER, inMicroseconds(moment), whole(length * MICROSECONDS.second));
  const units = plus(call(count, INTEGER, moment), -originOf(period, calendar));
  return length > 1 ? call("floor_divide", INTEGER, units, whole(length)) : units;
}

/** The first moment of the period with this number. */
export function periodStart(
  number: Expression,
  period: Period,
  calendar: Calendar,
  type: DataType,
  every = 1,
): Expression {
  const [each, { add }] = LENGTHS[period];
  const length = each * every;
  if (isDuration(type)) return fromMicroseconds(times(number, length * MICROSECONDS.second));
  return call(add, type, EPOCH, plus(times(number, length), originOf(period, calendar)));
}

export function periodsLater(moment: Expression, count: Expression, period: Period): Expression {
  const [length, { add }] = LENGTHS[period];
  const start = isTimeOfDay(period) ? widened(moment, TIMESTAMP) : moment;
  return call(add, start.type, start, times(count, length));
}
