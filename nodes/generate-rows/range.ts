// The values from one bound to another: how many there are, and each of them.
import type { Period } from "../../schemas/window.ts";
import { monthsIn, periodsLater, secondsIn } from "../../engine/plan/calendar.ts";
import { widened } from "../../engine/plan/conversions.ts";
import { fromMicroseconds, inMicroseconds } from "../../engine/plan/duration-arithmetic.ts";
import { MICROSECONDS } from "../../engine/plan/durations.ts";
import { call, type Expression, firstOf, literal, ratio, test, whole } from "../../engine/plan/expressions.ts";
import { commonType, decimal, INTEGER, isDuration, NUMBER } from "../../engine/plan/type-rules.ts";

/** Integers without a period; with one, dates, timestamps or durations. */
export interface Range {
  readonly from: Expression;
  readonly to: Expression;
  readonly step: number;
  readonly period?: Period;
}

/** The distance between two integers may not fit in one. */
const WIDE = decimal(0);
const wide = (value: Expression): Expression => widened(value, WIDE);
const exactly = (value: bigint): Expression => literal(String(value), WIDE);

function isPast(value: Expression, { to, step }: Range): Expression {
  const type = commonType(value.type, to.type) ?? to.type;
  return test(step > 0 ? "greater" : "less", widened(value, type), widened(to, type));
}

/** How many whole strides fit between two places. A float, which is exact far beyond the most rows that are made. */
function strides(start: Expression, end: Expression, stride: bigint): Expression {
  const distance = call("subtract", WIDE, wide(end), wide(start));
  if (stride === 1n) return widened(distance, NUMBER);
  const covered = call("subtract", WIDE, distance, call("remainder", WIDE, distance, exactly(stride)));
  return call("round", NUMBER, ratio(covered, exactly(stride)));
}

const microsecondsOf = (value: Expression): Expression =>
  isDuration(value.type) ? inMicroseconds(value) : call("epoch_microsecond", INTEGER, value);

const microsecondsIn = (period: Period): bigint => BigInt((secondsIn(period) ?? 0) * MICROSECONDS.second);

function integerAt(from: Expression, steps: Expression, stride: bigint): Expression {
  return widened(call("add", WIDE, wide(from), call("multiply", WIDE, wide(steps), exactly(stride))), INTEGER);
}

/** Always counted from `from`, so that 31 January is followed by 28 February and then by 31 March. */
export function valueAfter(steps: Expression, { from, step, period }: Range): Expression {
  if (!period) return integerAt(from, steps, BigInt(step));
  if (isDuration(from.type))
    return fromMicroseconds(integerAt(inMicroseconds(from), steps, BigInt(step) * microsecondsIn(period)));
  return periodsLater(from, step === 1 ? steps : call("multiply", INTEGER, steps, whole(step)), period);
}

/** The number of values, as a float. Null when there are none. */
export function sizeOf(range: Range): Expression {
  const { from, to, step, period } = range;
  const one = literal("1", NUMBER);
  const withFirst = (steps: Expression): Expression => call("add", NUMBER, steps, one);
  const isOpen = test("not", isPast(from, range));
  const months = period && monthsIn(period);
  if (!months) {
    const [start, end] = period ? [microsecondsOf(from), microsecondsOf(to)] : [from, to];
    const stride = BigInt(step) * (period ? microsecondsIn(period) : 1n);
    return firstOf(NUMBER, [[isOpen, withFirst(strides(start, end, stride))]]);
  }
  const monthOf = (moment: Expression): Expression => call("epoch_month", INTEGER, moment);
  const steps = strides(monthOf(from), monthOf(to), BigInt(step) * BigInt(months));
  // The last step may land in the month of `to`, but on a day beyond it.
  const overshoots = isPast(valueAfter(widened(steps, INTEGER), range), range);
  return firstOf(NUMBER, [[isOpen, call("case", NUMBER, overshoots, steps, withFirst(steps))]]);
}
