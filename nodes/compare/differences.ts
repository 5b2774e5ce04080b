// Whether two values differ.
import { widened } from "../../engine/plan/conversions.ts";
import { allOf, call, type Expression, float, isTrue, literal, not, test } from "../../engine/plan/expressions.ts";
import { decimal, DECIMAL_DIGITS, isNumeric, NUMBER, scaleOf } from "../../engine/plan/type-rules.ts";

/** The tolerance as it is written, cut to these places. A difference with no more places exceeds both or neither. */
function cutTo(tolerance: number, scale: number): string {
  const [mantissa = "", exponent] = tolerance.toExponential().split("e");
  const digits = mantissa.replace(".", "");
  const shift = BigInt(Number(exponent) + 1 - digits.length + scale);
  const units = String(shift < 0 ? BigInt(digits) / 10n ** -shift : BigInt(digits) * 10n ** shift);
  const fitted = units.length > DECIMAL_DIGITS ? "9".repeat(DECIMAL_DIGITS) : units.padStart(scale + 1, "0");
  return scale ? `${fitted.slice(0, -scale)}.${fitted.slice(-scale)}` : fitted;
}

/** In floats, 1.1 - 1 is a hair over 0.1. That hair is allowed for, where it is nothing beside the tolerance. */
function floatAllowance(old: Expression, fresh: Expression, tolerance: number): Expression {
  const size = call("greatest", NUMBER, call("abs", NUMBER, old), call("abs", NUMBER, fresh), float(tolerance));
  const rounding = call("multiply", NUMBER, size, float(2 * Number.EPSILON));
  return call("add", NUMBER, float(tolerance), call("least", NUMBER, rounding, float(tolerance / 1000)));
}

function isWithin(old: Expression, fresh: Expression, tolerance: number): Expression {
  // The distance between two integers may not fit in one.
  const type = old.type.kind === "number" ? NUMBER : decimal(scaleOf(old.type));
  const distance = call("abs", type, call("subtract", type, widened(fresh, type), widened(old, type)));
  const allowed =
    type === NUMBER ? floatAllowance(old, fresh, tolerance) : literal(cutTo(tolerance, scaleOf(type)), type);
  return isTrue(test("less_or_equal", distance, allowed));
}

/** For values of one type. Never null: nulls are equal. */
export function differ(old: Expression, fresh: Expression, tolerance: number): Expression {
  if (old.type.kind === "list") return test("distinct", old, fresh);
  // `distinct` would take them for keys, and ask about a number that a file spells in two ways.
  const isUnequal = test(
    "coalesce",
    test("unequal", old, fresh),
    test("unequal", test("is_null", old), test("is_null", fresh)),
  );
  return tolerance > 0 && isNumeric(old.type) ? allOf([isUnequal, not(isWithin(old, fresh, tolerance))]) : isUnequal;
}
