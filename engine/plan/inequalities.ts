// What a part of a join's condition implies about a value of one input and a value of the other.
import { widened } from "./conversions.ts";
import { inMicroseconds } from "./duration-arithmetic.ts";
import {
  anyOf,
  call,
  columnsUsed,
  type Expression,
  firstOf,
  fixedValue,
  isTrue,
  literal,
  not,
  type Operation,
  ratio,
  whole,
} from "./expressions.ts";
import { MICROSECONDS } from "./durations.ts";
import { commonType, decimal, INTEGER, isDuration, isNumeric, isTemporal, NUMBER, scaleOf } from "./type-rules.ts";

export type Side = "left" | "right";
/** The input whose columns a value uses: undefined if it uses both. A constant goes with the right one. */
export type SideOf = (value: Expression) => Side | undefined;

export interface Bound {
  readonly value: Expression;
  /** Whether a null stands for no bound at all. */
  readonly isOpen?: boolean;
}

/** Its two values come from different inputs. */
export interface Inequality {
  readonly lesser: Bound;
  readonly greater: Bound;
  readonly isStrict: boolean;
  /** Whether it says all that the part of the condition does. Otherwise it lets more pairs through. */
  readonly isExact: boolean;
}

export const isSame = (a: Expression, b: Expression): boolean => JSON.stringify(a) === JSON.stringify(b);

export const argumentsIf = (operation: Operation, value: Expression): readonly Expression[] | undefined =>
  value.kind === "call" && value.operation === operation ? value.args : undefined;

/** Without the casts that only widen a number or a date. */
export function unwidened(value: Expression): Expression {
  const [inner] = argumentsIf("cast", value) ?? [];
  return inner && commonType(inner.type, value.type)?.kind === value.type.kind ? unwidened(inner) : value;
}

const ORDERS: Partial<Record<Operation, { isAscending: boolean; isStrict: boolean }>> = {
  less: { isAscending: true, isStrict: true },
  less_or_equal: { isAscending: true, isStrict: false },
  greater: { isAscending: false, isStrict: true },
  greater_or_equal: { isAscending: false, isStrict: false },
};

function comparisonIn(term: Expression): Inequality | undefined {
  const [negated] = argumentsIf("not", term) ?? [];
  const opposite = negated && comparisonIn(negated);
  if (opposite)
    return { lesser: opposite.greater, greater: opposite.lesser, isStrict: !opposite.isStrict, isExact: true };
  const order = term.kind === "call" && ORDERS[term.operation];
  if (!order) return undefined;
  const [lesser, greater] = (order.isAscending ? term.args : term.args.toReversed()) as [Expression, Expression];
  return { lesser: { value: lesser }, greater: { value: greater }, isStrict: order.isStrict, isExact: true };
}

/** `coalesce(valid_to, day)` uses both inputs, but is `valid_to` unless that is null. */
function ofOneSide(bound: Bound, sideOf: SideOf): Bound | undefined {
  if (sideOf(bound.value)) return bound;
  const [first] = argumentsIf("coalesce", unwidened(bound.value)) ?? [];
  return first && sideOf(first) && { value: widened(first, bound.value.type), isOpen: true };
}

const isConstant = (value: Expression): boolean => columnsUsed(value).length === 0;

function direct(comparison: Inequality, sideOf: SideOf): Inequality | undefined {
  const [lesser, greater] = [ofOneSide(comparison.lesser, sideOf), ofOneSide(comparison.greater, sideOf)];
  if (!lesser || !greater || sideOf(lesser.value) === sideOf(greater.value)) return undefined;
  return { ...comparison, lesser, greater, isExact: !lesser.isOpen && !greater.isOpen };
}

/** The two numbers of which a value is the difference. */
function differenceIn(value: Expression): Expression[] | undefined {
  const bare = unwidened(value);
  const inSeconds = (moment: Expression): Expression =>
    ratio(call("epoch_microsecond", INTEGER, moment), whole(MICROSECONDS.second));
  return (
    argumentsIf("subtract", bare)?.map(asNumber) ?? argumentsIf("seconds_between", bare)?.map(inSeconds).toReversed()
  );
}

const asNumber = (value: Expression): Expression =>
  isTemporal(value.type) ? call("epoch_day", INTEGER, value) : isDuration(value.type) ? inMicroseconds(value) : value;

/** Far more than the rounding of a few operations on floats, as a share of their size. */
const MARGIN = literal("1e-12", NUMBER);

/** `value` plus or minus `distance`, in a type that cannot overflow. With floats, it errs `towards` a lower or higher one. */
function moved(
  value: Expression,
  by: "add" | "subtract",
  distance: Expression,
  towards: "add" | "subtract",
  isFloat: boolean,
): Expression {
  const type = isFloat ? NUMBER : decimal(Math.max(scaleOf(value.type), scaleOf(distance.type)));
  const terms = [value, distance].map((each) => widened(each, type));
  const exact = call(by, type, ...terms);
  if (!isFloat) return exact;
  const size = call("add", type, ...terms.map((each) => call("abs", type, each)));
  return call(towards, type, exact, call("multiply", type, size, MARGIN));
}

/** Rearranges a bound on `a - b`, or on its size, into bounds on `a` or on `b`. */
function fromDifference({ lesser, greater }: Inequality, sideOf: SideOf): Inequality[] {
  const isAtMost = !sideOf(lesser.value);
  const [mixed, limit] = isAtMost ? [lesser.value, greater.value] : [greater.value, lesser.value];
  const [inner] = (isAtMost && argumentsIf("abs", unwidened(mixed))) || [];
  const [a, b, ...more] = differenceIn(inner ?? mixed) ?? [];
  const distance = asNumber(limit);
  if (!a || !b || more.length || !isNumeric(distance.type)) return [];
  if (!sideOf(a) || !sideOf(b) || sideOf(a) === sideOf(b) || !sideOf(limit)) return [];

  const isFloat = [a, b, mixed].some(({ type }) => type.kind === "number");
  const movesA = !isConstant(limit) && sideOf(limit) === sideOf(a);
  const [point, other] = movesA ? [b, a] : [a, b];
  function bounded(by: "add" | "subtract", isUpper: boolean): Inequality {
    const end = moved(other, by, distance, isUpper ? "add" : "subtract", isFloat);
    const own = widened(point, commonType(point.type, end.type) ?? end.type);
    const [low, high] = isUpper ? [own, end] : [end, own];
    return { lesser: { value: low }, greater: { value: high }, isStrict: false, isExact: false };
  }
  if (inner) return [bounded("subtract", false), bounded("add", true)];
  return [movesA ? bounded("subtract", !isAtMost) : bounded("add", isAtMost)];
}

/** `valid_to is null or day < valid_to`: a bound that is lifted on the rows of its input that meet another condition. */
function fromAlternatives(terms: readonly Expression[], sideOf: SideOf): Inequality[] {
  const [mixed, ...others] = terms.filter((term) => !sideOf(term));
  if (!mixed || others.length) return [];
  return inequalitiesIn(mixed, sideOf).map((inequality) => {
    let { isExact } = inequality;
    function lifted(bound: Bound): Bound {
      const { value } = bound;
      const own = terms.filter((term) => sideOf(term) === sideOf(value));
      if (own.length === 0) return bound;
      const isNullTest = (term: Expression): boolean =>
        argumentsIf("is_null", term)?.every((tested) => isSame(tested, unwidened(value))) ?? false;
      if (own.every(isNullTest)) return { value, isOpen: true };
      isExact = false;
      return { value: firstOf(value.type, [[not(isTrue(anyOf(own))), value]]), isOpen: true };
    }
    const [lesser, greater] = [lifted(inequality.lesser), lifted(inequality.greater)];
    return { ...inequality, lesser, greater, isExact };
  });
}

/** The inequalities that hold for every pair of rows of which the term is true. */
export function inequalitiesIn(term: Expression, sideOf: SideOf): Inequality[] {
  const alternatives = argumentsIf("or", term);
  if (alternatives) return fromAlternatives(alternatives, sideOf);
  const [tested, fallback] = argumentsIf("coalesce", term) ?? [];
  const comparison = comparisonIn(tested && fixedValue(fallback) ? tested : term);
  if (!comparison) return [];
  const found = direct(comparison, sideOf);
  if (fixedValue(fallback) !== "true") return found ? [found] : fromDifference(comparison, sideOf);
  const opened = (bound: Bound): Bound => ({ ...bound, isOpen: true });
  return found ? [{ ...found, lesser: opened(found.lesser), greater: opened(found.greater), isExact: false }] : [];
}
