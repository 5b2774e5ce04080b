import type { AsOf, Side } from "../joins.ts";
import { overClause } from "../window-frames.ts";

/** Sorts both sides' keys together, so that each right row is followed by the left rows that it is nearest to. */
export function withPartners({ left, right, forward, order, partner }: AsOf): string {
  const keys = left.keys.map((_, index) => `k${index}`);
  const keyed = ({ keys: own, from }: Side, ids: string): string =>
    `SELECT ${own.map((key, index) => `${key} AS k${index}`).join(", ")}, ${ids} FROM ${from("side")}
      WHERE ${own.map((key) => `${key} IS NOT NULL`).join(" AND ")}`;
  const none = "CAST(NULL AS BIGINT)";
  const both = `${keyed(left, `${order} AS left_row, ${none} AS right_row`)} UNION ALL ${keyed(right, `${none}, ${order}`)}`;
  const equal = keys.slice(0, -1);
  const along = [`${keys.at(-1)} ${forward ? "DESC" : "ASC"}`, "right_row NULLS LAST"];
  const runs = `SELECT *, count(right_row) ${overClause(equal, along)} AS run FROM (${both}) AS both_sides`;
  const nearest = `SELECT left_row, max(right_row) ${overClause([...equal, "run"], [])} AS right_row FROM (${runs}) AS runs`;
  return `SELECT l.*, nearest.right_row AS ${partner} FROM ${left.from("l")} LEFT JOIN (${nearest}) AS nearest ON l.${order} = nearest.left_row`;
}
