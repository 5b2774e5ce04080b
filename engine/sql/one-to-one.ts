// The pairs of a join that uses each row at most once.
import { distanceBetween, reachOf } from "../plan/as-of.ts";
import { allOf, type Expression, ref } from "../plan/expressions.ts";
import { joinMethod } from "../plan/join-conditions.ts";
import { candidateSpec, takesPairsInTurn } from "../plan/one-to-one.ts";
import type { AsOfSpec, Step } from "../plan/steps.ts";
import { expressionSql, operandOf } from "./expressions.ts";
import { pairScope, pairsSql } from "./join-pairs.ts";
import { type JoinSides, sidesOf } from "./join-sides.ts";
import type { Lowering } from "./steps.ts";

const NO_ROW = "CAST(NULL AS BIGINT)";

const keyNames = ({ left }: JoinSides): string[] => left.keys.map((_, index) => `k${index}`);
const partitionBy = (keys: readonly string[]): string => (keys.length ? `PARTITION BY ${keys.join(", ")} ` : "");
const timeIn = (name: string, { left }: AsOfSpec): Expression =>
  ref({ name, type: { ...left.type, caveat: undefined } });

/** These values, and the keys, of the rows that have all their keys and the `needed` column. */
function keyed({ input, keys }: JoinSides["left"], values: readonly string[], needed?: string): string {
  const present = [...keys, ...(needed ? [needed] : [])].map((column) => `${column} IS NOT NULL`);
  const selected = [...keys.map((key, index) => `${key} AS k${index}`), ...values];
  return `SELECT ${selected.join(", ")} FROM ${input.from("side")} WHERE ${present.join(" AND ") || "TRUE"}`;
}

/** A key's first left row takes its first right row, and so on. */
function byNumber(sides: JoinSides, { order }: Lowering): string {
  const [left, right] = [sides.left, sides.right].map((side) =>
    keyed(side, [order, `row_number() OVER (${partitionBy(side.keys)}ORDER BY ${order}) AS nth`]),
  );
  const equal = [...keyNames(sides), "nth"].map((key) => `l.${key} = r.${key}`);
  return `SELECT l.${order} AS left_row, r.${order} AS right_row FROM (${left}) AS l JOIN (${right}) AS r ON ${equal.join(" AND ")}`;
}

/**
 * In one direction, the closest pairs nest as brackets do: the side that must be earlier opens, and the other closes.
 * A closing row so takes the row before it at its depth.
 */
function byDepth(asOf: AsOfSpec, sides: JoinSides, lowering: Lowering): string {
  const { order, dialect } = lowering;
  const [opening, closing] = asOf.direction === "forward" ? (["left", "right"] as const) : (["right", "left"] as const);
  const entries = [opening, closing].map((side) => {
    const { input } = sides[side];
    const time = input.prepare(dialect.ordered(operandOf(asOf[side], input)));
    const [change, opener, closer] = side === opening ? [1, order, NO_ROW] : [-1, NO_ROW, order];
    const values = [`${time} AS own_time`, `${change} AS rise`, `${opener} AS opener`, `${closer} AS closer`];
    return keyed(sides[side], values, time);
  });
  const keys = keyNames(sides);
  // Of the rows with one time, the first in input order must be innermost.
  const soFar = `${partitionBy(keys)}ORDER BY own_time, rise DESC, opener DESC, closer ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW`;
  const nested = `SELECT *, sum(rise) OVER (${soFar}) - least(rise, 0) AS nesting FROM (${entries.join(" UNION ALL ")}) AS entries`;
  const atDepth = `OVER (${partitionBy([...keys, "nesting"])}ORDER BY own_time, rise DESC)`;
  const paired = `SELECT lag(opener) ${atDepth} AS ${opening}_row, lag(own_time) ${atDepth} AS ${opening}_time,
    closer AS ${closing}_row, own_time AS ${closing}_time FROM (${nested}) AS nested_rows`;
  // A pair that is too far apart frees nothing, since every pair around it is further.
  const reach = reachOf({ ...asOf, left: timeIn("left_time", asOf), right: timeIn("right_time", asOf) });
  return `SELECT left_row, right_row FROM (${paired}) AS paired
    WHERE left_row IS NOT NULL AND right_row IS NOT NULL AND ${expressionSql(allOf(reach), pairScope(lowering))}`;
}

/**
 * Each round takes the pairs that come first for both their rows, and drops those rows' other pairs. It lists every
 * pair that could be taken, so it serves a query that must stand alone, and a run has a quicker way.
 */
function inRounds(step: Step<"join">, lowering: Lowering): string {
  const { order } = lowering;
  const { asOf } = step;
  const every = { ...step, ...candidateSpec(step), asOf: undefined, oneToOne: false };
  const { keys, pairs = { ranges: [], rest: [] } } = joinMethod(every);
  const best = ["left_row", "right_row"];
  let from = `(${pairsSql(every, pairs, sidesOf(every, keys, lowering), lowering)}) AS candidates`;
  if (asOf) {
    for (const side of ["left", "right"] as const) {
      const input = lowering.input(step[side]);
      const time = expressionSql(asOf[side], input);
      from += ` JOIN (SELECT ${order} AS ${side}_row, ${time} AS ${side}_time FROM ${input.from()}) AS ${side}_times USING (${side}_row)`;
    }
    const distance = distanceBetween(timeIn("left_time", asOf), timeIn("right_time", asOf));
    best.unshift(expressionSql(distance, pairScope(lowering)));
  }
  const placed = `(SELECT left_row, right_row, row_number() OVER (ORDER BY ${best.join(", ")}) AS place FROM ${from}) AS placed`;
  const rounds = `${order}_rounds`;
  const judged = (rows: string): string =>
    `SELECT left_row, right_row, place,
      place = min(place) OVER (PARTITION BY left_row) AND place = min(place) OVER (PARTITION BY right_row) AS is_taken FROM ${rows}`;
  const isUsed = ["left_row", "right_row"].map((row) => `bool_or(is_taken) OVER (PARTITION BY ${row})`).join(" OR ");
  const free = `(SELECT *, ${isUsed} AS is_used FROM ${rounds}) AS used WHERE NOT is_used`;
  return `WITH RECURSIVE ${rounds} AS (${judged(placed)} UNION ALL ${judged(free)})
    SELECT left_row, right_row FROM ${rounds} WHERE is_taken`;
}

/** Selects `left_row` and `right_row`, the order of the rows in each pair. */
export function oneToOneSql(step: Step<"join">, lowering: Lowering): string {
  if (takesPairsInTurn(step)) return inRounds(step, lowering);
  const sides = sidesOf(step, joinMethod(step).keys, lowering);
  return step.asOf ? byDepth(step.asOf, sides, lowering) : byNumber(sides, lowering);
}
