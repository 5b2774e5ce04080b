// The product of the quantities along a path, one link at a time.
import type { DataType } from "../../schemas/column-types.ts";
import { call, type Expression, float, test, whole } from "../../engine/plan/expressions.ts";
import { decimal, NUMBER, scaleOf, withoutCaveat } from "../../engine/plan/type-rules.ts";

/** Every level may add places, but a column's are fixed before any row is seen. This leaves 20 digits before the point. */
export const PRODUCT_PLACES = 18;

export const productType = (quantity: DataType): DataType =>
  scaleOf(quantity) ? decimal(PRODUCT_PLACES) : withoutCaveat(quantity);

const times = (a: Expression, b: Expression): Expression =>
  call("multiply", decimal(scaleOf(a.type) + scaleOf(b.type)), a, b);
const fraction = (value: Expression): Expression => call("remainder", value.type, value, whole(1));
const wholePart = (value: Expression): Expression =>
  call("cast", decimal(0), call("subtract", value.type, value, fraction(value)));

/** Decimals are multiplied in parts, since the whole product with all its places may have more than 38 digits. */
export function multiplied(product: Expression, quantity: Expression): Expression {
  const { type } = product;
  if (!scaleOf(type)) return call("multiply", type, product, quantity);
  const parts = [
    times(product, wholePart(quantity)),
    times(wholePart(product), fraction(quantity)),
    times(fraction(product), fraction(quantity)),
  ];
  return call("add", type, ...parts.map((part) => call("cast", type, part)));
}

/** Whether `multiplied` drops places of a decimal. */
export function isRounded(product: Expression, quantity: Expression): Expression {
  const exact = times(fraction(product), fraction(quantity));
  return test("unequal", exact, call("cast", exact.type, call("cast", product.type, exact)));
}

const size = (value: Expression): Expression => call("abs", NUMBER, call("cast", NUMBER, value));

/** Whether the product is clearly beyond its type. An exact one that is within a hair of that is left to the engine. */
export function isOutOfRange(product: Expression, quantity: Expression): Expression {
  const { type } = product;
  if (type.kind === "number") {
    // Infinity and NaN, which only the input can bring, are past the upper end.
    const logarithm = call("add", NUMBER, ...[product, quantity].map((each) => call("ln", NUMBER, size(each))));
    const most = Math.log(Number.MAX_VALUE);
    return test("between", call("abs", NUMBER, logarithm), float(most), float(3 * most));
  }
  const most = type.kind === "decimal" ? 10 ** (38 - type.scale) : 2 ** 63;
  return test("greater", call("multiply", NUMBER, size(product), size(quantity)), float(most * (1 + 1e-12)));
}
