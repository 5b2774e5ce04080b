// Kahn's topological sort, in rounds. A member whose children are all counted hands its counts to its parents, and one
// that still waits for some is kept for the next round. It ends when nothing is handed on, so a cycle cannot hold it.
import type { Column } from "../../schemas/column-types.ts";
import { HIGHEST_TALLY, type Step, TALLIED } from "../plan/steps.ts";
import { INTEGER, NUMBER } from "../plan/type-rules.ts";
import { expressionSql } from "./expressions.ts";
import type { Lowered, Lowering } from "./steps.ts";
import { cast } from "./syntax.ts";
import { carriedAs } from "./walks.ts";

export function lowerTally(step: Step<"tally">, lowering: Lowering): Lowered {
  const { order, dialect } = lowering;
  const input = lowering.input(step.input);
  const member = step.columns[0] as Column;
  const [given, members, links, rounds, last] = ["given", "members", "links", "rounds", "last"].map(
    (name) => `${order}_${name}`,
  );
  const state = [member, { name: "waiting", type: INTEGER }, ...Object.values(TALLIED)];
  const stateOf = (...values: string[]): string =>
    state.map((column, index) => carriedAs(values[index] ?? "", column, dialect)).join(", ");
  const capped = (count: string): string => `least(${count}, ${HIGHEST_TALLY})`;

  // A parent has the path to itself, and each of a child's with one more item.
  const handed = `SELECT parent AS member, children, 1 AS arrived, 1 AS own, paths, items + paths AS items, height + 1 AS height
    FROM ${last} JOIN ${links} ON child = member WHERE waiting = 0`;
  const waiting = `SELECT member, waiting, 0, 0, paths, items, 0 FROM ${last} WHERE waiting > 0`;
  const gathered = `SELECT member, min(children) - sum(arrived) AS waiting, sum(paths) + min(own) AS paths,
      sum(items) + min(own) AS items, max(max(height)) OVER () AS round, count(*) OVER () AS width
    FROM (${handed} UNION ALL ${waiting}) AS arrivals GROUP BY member`;
  // Each member of a round has paths of every length up to the round's number, and so had one of each earlier round.
  const depth = cast("round", NUMBER);
  const isCut = `(width + ${depth} / 3) * ${depth} * ${depth} / 2 > ${step.mostItems}`;
  const ends = `SELECT child AS member, 0 AS children FROM ${given} UNION ALL SELECT parent, CASE WHEN child IS NULL THEN 0 ELSE 1 END FROM ${given}`;
  const place = `row_number() OVER (ORDER BY ${dialect.ordered({ sql: "member", type: member.type })})`;
  return {
    sql: `WITH RECURSIVE
      ${given} AS (SELECT ${expressionSql(step.parent, input)} AS parent, ${expressionSql(step.child, input)} AS child FROM ${input.from()}),
      ${members} AS MATERIALIZED (SELECT member, ${cast("sum(children)", INTEGER)} AS children FROM (${ends}) AS ends WHERE member IS NOT NULL GROUP BY member),
      ${links} AS MATERIALIZED (SELECT parent, child, children FROM ${given} JOIN ${members} ON member = parent AND children > 0),
      ${rounds} AS (SELECT ${stateOf("member", "0", "1", "1", "0", "FALSE")} FROM ${members} WHERE children = 0
        UNION ALL (WITH ${last} AS (SELECT * FROM ${rounds} WHERE NOT is_cut)
          SELECT ${stateOf("member", "waiting", capped("paths"), capped("items"), "round", isCut)} FROM (${gathered}) AS gathered WHERE round > 0))
      SELECT member, paths, items, height, is_cut, ${place} AS ${order}
      FROM ${members} LEFT JOIN (SELECT * FROM ${rounds} WHERE waiting = 0 OR is_cut) AS counted USING (member)`,
    dense: true,
  };
}
