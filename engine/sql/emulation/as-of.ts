import type { AsOf, AsOfSide } from "../as-of.ts";
import { overClause } from "../window-frames.ts";

/** Sorts both sides' keys together, so that each right row is followed by the left rows that it is nearest to. */
export function withPartners({ left, right, order, searches }: AsOf): string {
  const keys = left.keys.map((_, index) => `k${index}`);
  const keyed = ({ keys: own, from }: AsOfSide, ids: string): string =>
    `SELECT ${own.map((key, index) => `${key} AS k${index}`).join(", ")}, ${ids} FROM ${from("side")}
      WHERE ${own.map((key) => `${key} IS NOT NULL`).join(" AND ")}`;
  const none = "CAST(NULL AS BIGINT)";
  const both = `${keyed(left, `${order} AS left_row, ${none} AS right_row`)} UNION ALL ${keyed(right, `${none}, ${order}`)}`;
  const [equal, own] = [keys.slice(0, -1), keys.at(-1)];
  const counts = searches.map(({ forward }, index) => {
    const along = [`${own} ${forward ? "DESC" : "ASC"}`, "right_row NULLS LAST"];
    return `count(right_row) ${overClause(equal, along)} AS run${index}`;
  });
  const runs = `SELECT *, ${counts.join(", ")} FROM (${both}) AS both_sides`;
  const leaders = searches.map(({ partner, time }, index) => {
    const run = overClause([...equal, `run${index}`], []);
    return `max(right_row) ${run} AS ${partner}, max(CASE WHEN right_row IS NOT NULL THEN ${own} END) ${run} AS ${time}`;
  });
  const nearest = `SELECT left_row, ${leaders.join(", ")} FROM (${runs}) AS runs`;
  const added = searches.map(({ partner, time }) => `nearest.${partner}, nearest.${time}`);
  return `SELECT l.*, ${added.join(", ")} FROM ${left.from("l")} LEFT JOIN (${nearest}) AS nearest ON l.${order} = nearest.left_row`;
}
