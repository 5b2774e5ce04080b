// Takes a join's condition apart, so that it is tested on as few pairs of rows as possible.
import { asOfConditions } from "./as-of.ts";
import { namesOf } from "./column-names.ts";
import { alwaysConverts } from "./conversions.ts";
import {
  allOf,
  columnsUsed,
  type Expression,
  firstOf,
  isStrictConversion,
  subexpressions,
  test,
  TRUE,
} from "./expressions.ts";
import { canFail, lenient } from "./failures.ts";
import {
  argumentsIf,
  type Bound,
  inequalitiesIn,
  type Inequality,
  isSame,
  type Side,
  type SideOf,
} from "./inequalities.ts";
import { chooseRanges, type Range } from "./join-ranges.ts";
import type { KeyPair, Step } from "./steps.ts";

export interface JoinMethod {
  /** The join's own, and those that its condition comes to. */
  readonly keys: readonly KeyPair[];
  /** Missing when the keys say it all. */
  readonly pairs?: {
    /** With none, the candidates are all pairs with equal keys. */
    readonly ranges: readonly Range[];
    /** What is left to test on each candidate. */
    readonly rest: readonly Expression[];
  };
}

const conjunctsIn = (condition: Expression): Expression[] =>
  argumentsIf("and", condition)?.flatMap(conjunctsIn) ?? [condition];

function halvesOf(term: Expression): Expression[] {
  const [value, low, high] = argumentsIf("between", term) ?? [];
  return value && low && high ? [test("greater_or_equal", value, low), test("less_or_equal", value, high)] : [term];
}

const conversionsIn = (value: Expression): Expression[] =>
  subexpressions(value).filter(
    (part) => isStrictConversion(part) && part.kind === "convert" && !alwaysConverts(part.value.type, part.type),
  );

/**
 * Whether a value may be computed on the rows of its own input, before they are paired. A conversion may not, where an
 * earlier term that needs the other input guards it.
 */
function unguardedIn(terms: readonly Expression[], sideOf: SideOf): (value: Expression) => boolean {
  const unguarded = terms.flatMap((term, index) =>
    conversionsIn(term).filter((part) => terms.slice(0, index).every((earlier) => sideOf(earlier) === sideOf(part))),
  );
  return (value) => conversionsIn(value).every((part) => unguarded.some((each) => isSame(each, part)));
}

export function joinMethod({ left, on, asOf, condition }: Step<"join">): JoinMethod {
  if (!condition) return { keys: on };
  const leftNames = new Set(namesOf(left.columns));
  const sideOf: SideOf = (value) => {
    const sides = new Set(columnsUsed(value).map((name): Side => (leftNames.has(name) ? "left" : "right")));
    return sides.size > 1 ? undefined : sides.has("left") ? "left" : "right";
  };
  const conjuncts = conjunctsIn(condition);
  const isUnguarded = unguardedIn(conjuncts, sideOf);

  const filters: Record<Side, Expression[]> = { left: [], right: [] };
  const equalities: KeyPair[] = [];
  const across: Expression[] = [];
  for (const term of conjuncts.flatMap(halvesOf)) {
    const side = sideOf(term);
    const equal = argumentsIf("equal", term) ?? [];
    const [own, other] = ["left", "right"].map((wanted) => equal.find((value) => sideOf(value) === wanted));
    if (side && isUnguarded(term)) filters[side].push(term);
    else if (own && other && isUnguarded(term)) equalities.push({ left: own, right: other });
    else across.push(term);
  }

  const filtered = (value: Expression, side: Side): Expression =>
    filters[side].length ? firstOf(value.type, [[allOf(filters[side]), value]]) : value;
  const guarded = (value: Expression, side: Side): Expression => (canFail(value) ? filtered(value, side) : value);
  const keys = [
    ...on,
    ...equalities.map((pair) => ({ left: guarded(pair.left, "left"), right: guarded(pair.right, "right") })),
    // A row that fails its own input's terms has a null key, and so matches nothing.
    ...(filters.left.length + filters.right.length
      ? [{ left: filtered(TRUE, "left"), right: filtered(TRUE, "right") }]
      : []),
  ];
  if (across.length === 0) return { keys };

  /** A bound that cannot be converted is left open, so that the term itself decides whether that is a failure. */
  function safe(inequality: Inequality): Inequality {
    const opened = (bound: Bound): Bound =>
      isUnguarded(bound.value) ? bound : { value: lenient(bound.value), isOpen: true };
    const [lesser, greater] = [opened(inequality.lesser), opened(inequality.greater)];
    const isExact = inequality.isExact && lesser === inequality.lesser && greater === inequality.greater;
    return { ...inequality, lesser, greater, isExact };
  }
  const terms = [...across, ...(asOf ? asOfConditions(asOf) : [])];
  const implied = terms.map((term) => inequalitiesIn(term, sideOf).map(safe));
  const { ranges, settled } = chooseRanges(implied.flat(), sideOf);
  const rest = terms.filter((_, index) => !implied[index]?.some((each) => each.isExact && settled.includes(each)));
  const guardedRange = ({ pointSide, point, low, high }: Range): Range => {
    const otherSide = pointSide === "left" ? "right" : "left";
    return {
      pointSide,
      point: { ...point, value: guarded(point.value, pointSide) },
      low: { ...low, value: guarded(low.value, otherSide) },
      high: { ...high, value: guarded(high.value, otherSide) },
    };
  };
  return { keys, pairs: { ranges: ranges.map(guardedRange), rest } };
}
