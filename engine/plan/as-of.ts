// How far a right row is from a left one, for an as-of join.
import { periodsLater } from "./calendar.ts";
import { widened } from "./conversions.ts";
import { inMicroseconds } from "./duration-arithmetic.ts";
import { call, type Expression, isPresent, isTrue, not, test, whole } from "./expressions.ts";
import type { AsOfSpec } from "./steps.ts";
import { commonType, decimal, INTEGER, isDuration, isTemporal } from "./type-rules.ts";

/** A date in days, a timestamp or a duration in microseconds, and a number in a type in which differences fit. */
export function measured(value: Expression): Expression {
  const { type } = value;
  if (isTemporal(type)) return call(type.kind === "date" ? "epoch_day" : "epoch_microsecond", INTEGER, value);
  if (isDuration(type)) return inMicroseconds(value);
  return type.kind === "integer" ? widened(value, decimal(0)) : value;
}

export function distanceBetween(left: Expression, right: Expression): Expression {
  const [from, to] = [measured(left), measured(right)];
  return call("abs", from.type, call("subtract", from.type, from, to));
}

/** The earliest and the latest right value in reach, where that is counted in months. */
export const reachEnds = ({ left, within }: AsOfSpec): Expression[] =>
  within && "months" in within
    ? [-within.months, within.months].map((months) => periodsLater(left, whole(months), "month"))
    : [];

/** The conditions under which the right value is near enough. Months are counted from the left one. */
export function reachOf(asOf: AsOfSpec): Expression[] {
  const { left, right, within } = asOf;
  if (!within) return [];
  if ("months" in within)
    return reachEnds(asOf).map((end, index) => test(index ? "less_or_equal" : "greater_or_equal", right, end));
  const values = [distanceBetween(left, right), within.distance] as const;
  const type = commonType(values[0].type, values[1].type) ?? values[0].type;
  return [test("less_or_equal", ...values.map((value) => widened(value, type)))];
}

/** The conditions under which a right row may be taken. */
export function asOfConditions(asOf: AsOfSpec): Expression[] {
  const { left, right, direction } = asOf;
  if (direction === "nearest") return [isPresent(left), isPresent(right), ...reachOf(asOf)];
  return [...reachOf(asOf), test(direction === "forward" ? "less_or_equal" : "greater_or_equal", left, right)];
}

/** Whether the earlier of two right values is at least as near as the later, or else the later is null. */
export const isEarlierNearer = (left: Expression, earlier: Expression, later: Expression): Expression =>
  not(isTrue(test("greater", distanceBetween(left, earlier), distanceBetween(left, later))));
