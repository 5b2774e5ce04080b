// Quantities of every type are added up as decimals, so that totals neither round nor overflow 64 bits.
import type { DataType } from "../../schemas/column-types.ts";
import { asText, widened } from "../../engine/plan/conversions.ts";
import { inMicroseconds } from "../../engine/plan/duration-arithmetic.ts";
import {
  allOf,
  call,
  type Expression,
  firstOf,
  float,
  literal,
  not,
  test,
  TRUE,
} from "../../engine/plan/expressions.ts";
import { decimal, isDuration, NUMBER, scaleOf } from "../../engine/plan/type-rules.ts";
import { SIDES } from "./settings.ts";
import type { Allocation } from "./validation.ts";

/** Every digit of a float from 0.01 up, with room for totals below 1e20. */
const FLOAT_PLACES = 18;

/** A sliver is less than this share of each row that it is part of… */
const SLIVER_SHARE = 1e-9;
/** …and either less than this, or within two last bits of the running total. */
const SLIVER_SIZE = 1e-9;
const TWO_BITS = 2 * Number.EPSILON;

export const hasFloats = ({ type }: Allocation): boolean => type.kind === "number";

export const exactType = (allocation: Allocation): DataType =>
  decimal(
    Math.max(hasFloats(allocation) ? FLOAT_PLACES : 0, ...SIDES.map((side) => scaleOf(allocation[side].quantity.type))),
  );

/** A float counts as it is written, so 0.1 and 0.2 make 0.3. Null where the quantity does not fit. */
export function exact(quantity: Expression, allocation: Allocation): Expression {
  const type = exactType(allocation);
  if (isDuration(quantity.type)) return widened(inMicroseconds(quantity), type);
  if (quantity.type.kind !== "number" && scaleOf(quantity.type) === scaleOf(type)) return widened(quantity, type);
  return { kind: "convert", type, value: quantity, rounds: true };
}

/** An exact amount in the quantities' own type. Through text, since DuckDB rounds a long decimal twice on its way to a float. */
export const shown = (amount: Expression, allocation: Allocation): Expression =>
  hasFloats(allocation) ? call("cast", NUMBER, asText(amount)) : widened(amount, allocation.type);

export const minus = (from: Expression, amount: Expression): Expression => call("subtract", from.type, from, amount);
export const zero = ({ type }: Expression): Expression => literal(isDuration(type) ? "00:00:00" : "0", type);
export const isPositive = (amount: Expression): Expression => test("greater", amount, zero(amount));

/** Whether a part of some rows' quantities is only the rounding of floats, as what three thirds leave of 1 is. */
function isSliver(part: Expression, wholes: readonly Expression[], total: Expression): Expression {
  const size = widened(part, NUMBER);
  const shareOf = (whole: Expression, share: number): Expression =>
    call("multiply", NUMBER, widened(whole, NUMBER), float(share));
  return allOf([
    ...wholes.map((whole) => test("less", size, shareOf(whole, SLIVER_SHARE))),
    test("less", size, call("greatest", NUMBER, float(SLIVER_SIZE), shareOf(total, TWO_BITS))),
  ]);
}

/** A row's quantity: as its input has it, and exactly. */
export interface Whole {
  readonly quantity: Expression;
  readonly amount: Expression;
}

/** A part of these rows, at this point of the running total: whether it is anything, and its value in the output. */
export function partOf(
  part: Expression,
  wholes: readonly Whole[],
  total: Expression,
  allocation: Allocation,
): { counts: Expression; value: Expression } {
  if (!hasFloats(allocation)) return { counts: isPositive(part), value: shown(part, allocation) };
  const quantities = wholes.map(({ quantity }) => quantity);
  // All of a row but a sliver is all of it, to the last bit.
  const entire = wholes.map(
    ({ quantity, amount }) => [isSliver(minus(amount, part), [quantity], total), widened(quantity, NUMBER)] as const,
  );
  return {
    counts: allOf([isPositive(part), not(isSliver(part, quantities, total))]),
    value: firstOf(NUMBER, [...entire, [TRUE, shown(part, allocation)]]),
  };
}
