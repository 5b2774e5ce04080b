// Finds the points in each range without comparing pairs, which engines do once a join has a key or an open end.
// Points and ends are sorted together. A range then holds a run of numbered points, which are joined by number.
import type { Bound } from "../plan/inequalities.ts";
import type { Range } from "../plan/join-ranges.ts";
import { operandOf } from "./expressions.ts";
import type { JoinSides } from "./join-sides.ts";
import type { Lowering } from "./steps.ts";

const NO_ROW = "CAST(NULL AS BIGINT)";
const SO_FAR = "ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW";

/**
 * Selects `left_row` and `right_row`, the order of the rows in each pair. With `onePerLeftRow` it leaves out a left
 * row's further pairs.
 */
export function rangePairs(
  { pointSide, point, low, high }: Range,
  sides: JoinSides,
  { dialect, order }: Lowering,
  onePerLeftRow: boolean,
): string {
  const rangeSide = pointSide === "left" ? "right" : "left";
  const keys = sides.left.keys.map((_, index) => `k${index}`);

  /** `tie` places an entry among those of equal value, where points have 1. */
  function entries(role: "point" | "low" | "high", { value, isOpen }: Bound, tie: number): string {
    const { input, keys: own } = sides[role === "point" ? pointSide : rangeSide];
    const at = input.prepare(dialect.ordered(operandOf(value, input)));
    const selected = [
      ...own.map((key, index) => `${key} AS k${index}`),
      `CASE WHEN ${at} IS NULL THEN ${role === "high" ? 1 : -1} ELSE 0 END AS tier`,
      `${at} AS at_value`,
      `${tie} AS tie`,
      `${role === "high" ? "TRUE" : "FALSE"} AS is_high`,
      `${role === "point" ? order : NO_ROW} AS point_row`,
      `${role === "point" ? NO_ROW : order} AS range_row`,
    ];
    const needed = [...own, ...(isOpen ? [] : [at])].map((column) => `${column} IS NOT NULL`);
    return `SELECT ${selected.join(", ")} FROM ${input.from("side")} WHERE ${needed.join(" AND ") || "TRUE"}`;
  }

  const all = [
    entries("point", point, 1),
    entries("low", low, low.isStrict ? 2 : 0),
    entries("high", high, high.isStrict ? 0 : 2),
  ].join(" UNION ALL ");
  const sorted = `${order}_sorted`;
  const counted = `SELECT point_row, range_row, is_high,
    count(point_row) OVER (ORDER BY ${[...keys, "tier", "at_value", "tie"].join(", ")} ${SO_FAR}) AS place FROM (${all}) AS entries`;
  const ends = `SELECT range_row, max(CASE WHEN NOT is_high THEN place END) AS passed, max(CASE WHEN is_high THEN place END) AS reached
    FROM ${sorted} WHERE range_row IS NOT NULL GROUP BY range_row`;
  let runs = `SELECT range_row, passed, reached FROM (${ends}) AS ends WHERE reached > passed`;
  if (onePerLeftRow && rangeSide === "left")
    runs = `SELECT range_row, passed, passed + 1 AS reached FROM (${runs}) AS runs`;
  if (onePerLeftRow && pointSide === "left") {
    const covered = "max(reached) OVER (ORDER BY passed, range_row ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)";
    runs = `SELECT range_row, greatest(passed, coalesce(${covered}, 0)) AS passed, reached FROM (${runs}) AS runs`;
  }
  const lengths = `(SELECT range_row, passed, reached - passed AS run_length FROM (${runs}) AS runs) AS lengths`;
  const places = `SELECT range_row, passed + nth AS place FROM ${dialect.repeated(lengths, "run_length", "nth", "nth_block")}`;
  return `WITH ${sorted} AS (${counted})
    SELECT points.point_row AS ${pointSide}_row, places.range_row AS ${rangeSide}_row FROM (${places}) AS places
    JOIN (SELECT point_row, place FROM ${sorted} WHERE point_row IS NOT NULL) AS points ON points.place = places.place`;
}
