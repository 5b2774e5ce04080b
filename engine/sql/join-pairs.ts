// The pairs of rows that meet a join's condition.
import { distanceBetween } from "../plan/as-of.ts";
import { allOf, ascending, columnsUsed, type OrderKey } from "../plan/expressions.ts";
import type { JoinMethod } from "../plan/join-conditions.ts";
import type { AsOfSpec, Step } from "../plan/steps.ts";
import { expressionSql, orderKeySql, type Scope } from "./expressions.ts";
import type { JoinSides } from "./join-sides.ts";
import { rangePairs } from "./range-pairs.ts";
import type { Lowering } from "./steps.ts";
import { identifier } from "./syntax.ts";

/** For values over the columns of both sides. A pair has no place that the user would know it by. */
export function pairScope({ dialect, order }: Lowering): Scope {
  const unused = (): never => {
    throw new Error("A join's condition needs only its own pair of rows.");
  };
  return { dialect, order, omitsPlace: true, prepare: unused, rowNumber: unused };
}

function nearestFirst({ left, right, direction }: AsOfSpec): OrderKey[] {
  if (direction === "nearest") return [ascending(distanceBetween(left, right)), ascending(right)];
  return [{ ...ascending(right), descending: direction === "backward" }];
}

/** Selects `left_row` and `right_row`, the order of the rows in each pair. */
export function pairsSql(
  step: Step<"join">,
  { ranges, rest }: NonNullable<JoinMethod["pairs"]>,
  sides: JoinSides,
  lowering: Lowering,
): string {
  const { order } = lowering;
  const { how, asOf } = step;
  const isTest = how === "semi" || how === "anti";
  const picks = asOf && !isTest;
  const candidates = ranges
    .map(
      (range) =>
        `SELECT left_row, right_row FROM (${rangePairs(range, sides, lowering, isTest && rest.length === 0)}) AS in_range`,
    )
    .join(" UNION ALL ");
  if (candidates && rest.length === 0 && !picks) return candidates;

  const [left, right] = [sides.left.input.from("l"), sides.right.input.from("r")];
  const equal = sides.left.keys.map((key, index) => `l.${key} = r.${sides.right.keys[index]}`);
  const from = candidates
    ? `(${candidates}) AS candidates JOIN ${left} ON l.${order} = candidates.left_row JOIN ${right} ON r.${order} = candidates.right_row`
    : `${left} JOIN ${right} ON ${equal.join(" AND ") || "TRUE"}`;
  const [partner, place] = [`${order}_partner`, `${order}_place`];
  const [leftRow, rightRow] = candidates
    ? ["candidates.left_row", "candidates.right_row"]
    : [`l.${order}`, `r.${order}`];
  const used = new Set([...rest, ...(asOf ? [asOf.left, asOf.right] : [])].flatMap(columnsUsed));
  const columns = [
    `${leftRow} AS ${order}`,
    `${rightRow} AS ${partner}`,
    ...[...used].map(
      (name) => `${step.left.columns.some((each) => each.name === name) ? "l" : "r"}.${identifier(name)}`,
    ),
  ];
  const scope = pairScope(lowering);
  // The CASE keeps the test on the candidates. A planner could else join the inputs by it, or move part of it to one.
  const tested = `(SELECT ${columns.join(", ")} FROM ${from}) AS paired
    WHERE CASE WHEN greatest(${order}, ${partner}) IS NOT NULL THEN ${expressionSql(allOf(rest), scope)} END`;
  const pair = `${order} AS left_row, ${partner} AS right_row`;
  if (!picks) return `SELECT ${pair} FROM ${tested}`;
  const keys = [...nearestFirst(asOf).map((key) => orderKeySql(key, scope)), `${partner} DESC`];
  const ranked = `SELECT ${order}, ${partner}, row_number() OVER (PARTITION BY ${order} ORDER BY ${keys.join(", ")}) AS ${place} FROM ${tested}`;
  return `SELECT ${pair} FROM (${ranked}) AS ranked WHERE ${place} = 1`;
}
