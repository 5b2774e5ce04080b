// Each left row's nearest right row, among those with its keys.
import { isEarlierNearer, reachOf } from "../plan/as-of.ts";
import { allOf, type Expression, firstOf, isPresent, ref } from "../plan/expressions.ts";
import type { AsOfSpec } from "../plan/steps.ts";
import { INTEGER } from "../plan/type-rules.ts";
import { expressionSql, operandOf } from "./expressions.ts";
import { pairScope } from "./join-pairs.ts";
import type { JoinSides } from "./join-sides.ts";
import type { Lowering } from "./steps.ts";

export interface AsOfSide {
  from(alias: string): string;
  /** Hidden columns. The as-of key is the last. */
  readonly keys: readonly string[];
}

export interface AsOf {
  readonly left: AsOfSide;
  /** Has one row for each combination of its keys. */
  readonly right: AsOfSide;
  readonly order: string;
  /** For each way to look, the columns that are to hold the nearest right row's order and its as-of key. */
  readonly searches: readonly { readonly forward: boolean; readonly partner: string; readonly time: string }[];
}

/** The left rows, with the order of each one's right row in the column `partner`. */
export function withNearest(asOf: AsOfSpec, sides: JoinSides, lowering: Lowering, partner: string): string {
  const { order, dialect } = lowering;
  const [left, right] = (["left", "right"] as const).map((side): AsOfSide => {
    const { input, keys } = sides[side];
    return { from: input.from, keys: [...keys, input.prepare(dialect.ordered(operandOf(asOf[side], input)))] };
  }) as [AsOfSide, AsOfSide];
  const keys = [...new Set(right.keys)].join(", ");
  const lastOfTies = (alias: string): string =>
    `(SELECT ${keys}, max(${order}) AS ${order} FROM ${right.from("r")} GROUP BY ${keys}) AS ${alias}`;
  const searches = (["backward", "forward"] as const)
    .filter((way) => asOf.direction === way || asOf.direction === "nearest")
    .map((way) => ({ forward: way === "forward", partner: `${order}_${way}`, time: `${order}_${way}_time` }));
  const found = dialect.withPartners({ left, right: { ...right, from: lastOfTies }, order, searches });

  const timeIn = (name: string): Expression => ref({ name, type: { ...asOf.left.type, caveat: undefined } });
  const own = timeIn(left.keys.at(-1) as string);
  const [first, second] = searches.map((search) => {
    const [row, time] = [ref({ name: search.partner, type: INTEGER }), timeIn(search.time)];
    return { row, time, isNear: allOf([isPresent(row), ...reachOf({ ...asOf, left: own, right: time })]) };
  });
  const branches: [Expression, Expression][] = [];
  if (first && second) {
    const laterTime = firstOf(second.time.type, [[second.isNear, second.time]]);
    branches.push([allOf([first.isNear, isEarlierNearer(own, first.time, laterTime)]), first.row]);
  }
  const last = second ?? first;
  if (last) branches.push([last.isNear, last.row]);
  return `SELECT *, ${expressionSql(firstOf(INTEGER, branches), pairScope(lowering))} AS ${partner} FROM (${found}) AS found`;
}
