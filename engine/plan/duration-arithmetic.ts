// Durations as the numbers that they are stored as.
import { MICROSECONDS } from "./durations.ts";
import { call, type Expression, ratio, whole } from "./expressions.ts";
import { decimal, DURATION, INTEGER, NUMBER } from "./type-rules.ts";

export const inMicroseconds = (duration: Expression): Expression => call("cast", INTEGER, duration);

export const inSeconds = (duration: Expression): Expression =>
  ratio(inMicroseconds(duration), whole(MICROSECONDS.second));

/** Any number of microseconds as a duration. Halves go away from zero. */
export function fromMicroseconds(count: Expression): Expression {
  const { kind } = count.type;
  const rounded = kind === "integer" ? count : call("round", kind === "decimal" ? decimal(0) : NUMBER, count);
  return call("cast", DURATION, rounded);
}

export const scaled = (microseconds: Expression, factor: Expression): Expression =>
  fromMicroseconds(call("multiply", factor.type, microseconds, factor));

/** The hours, minutes or whole seconds of its written form, with its sign. */
export function clockPart(duration: Expression, part: "hour" | "minute" | "second"): Expression {
  const [all, unit] = [inMicroseconds(duration), whole(MICROSECONDS[part])];
  const count = call(
    "floor_divide",
    INTEGER,
    call("subtract", INTEGER, all, call("remainder", INTEGER, all, unit)),
    unit,
  );
  return part === "hour" ? count : call("remainder", INTEGER, count, whole(60));
}
