import { joinMethod } from "../plan/join-conditions.ts";
import type { Step } from "../plan/steps.ts";
import { withNearest } from "./as-of.ts";
import { pairsSql } from "./join-pairs.ts";
import { sidesOf } from "./join-sides.ts";
import { oneToOneSql } from "./one-to-one.ts";
import type { Lowered, Lowering } from "./steps.ts";
import { identifier } from "./syntax.ts";

export function lowerJoin(step: Step<"join">, lowering: Lowering): Lowered {
  const { order, dialect } = lowering;
  const { how, asOf, nullsMatch, oneToOne, isLookup } = step;
  const { keys, pairs } = joinMethod(step);
  const { left, right } = sidesOf(step, keys, lowering);
  const isTest = how === "semi" || how === "anti";
  const partner = `${order}_partner`;

  /** Beyond equal keys, a left row's partners are found first and then joined by number, so every kind works alike. */
  function parts(): { first: string; second: string; condition: string } {
    const byNumber = (rows: string) => ({
      first: `(${rows}) AS l`,
      second: right.input.from("r"),
      condition: `l.${partner} = r.${order}`,
    });
    const found = oneToOne ? oneToOneSql(step, lowering) : pairs && pairsSql(step, pairs, { left, right }, lowering);
    if (found) {
      const first = left.input.from("l");
      if (isTest) return { first, second: `(${found}) AS pairs`, condition: `l.${order} = pairs.left_row` };
      const joining = how === "left" || how === "full" ? "LEFT JOIN" : "JOIN";
      return byNumber(
        `SELECT l.*, pairs.right_row AS ${partner} FROM ${first} ${joining} (${found}) AS pairs ON l.${order} = pairs.left_row`,
      );
    }
    if (asOf) return byNumber(withNearest(asOf, { left, right }, lowering, partner));
    const matches = keys.map((pair, index) => {
      const [l, r] = [`l.${left.keys[index]}`, `r.${right.keys[index]}`];
      return nullsMatch ? dialect.sameOrBothNull(l, r, pair.left.type) : `${l} = ${r}`;
    });
    return { first: left.input.from("l"), second: right.input.from("r"), condition: matches.join(" AND ") || "TRUE" };
  }

  const { first, second, condition } = parts();
  const keepsLeftOrder = isTest || ((asOf || oneToOne || isLookup) && (how === "inner" || how === "left"));
  const place = keepsLeftOrder ? `l.${order}` : `row_number() OVER (ORDER BY l.${order} NULLS LAST, r.${order})`;
  const selected = step.columns.map(
    ({ name }, index) => `${index < step.left.columns.length ? "l" : "r"}.${identifier(name)}`,
  );
  const joined = isTest
    ? `${first} WHERE ${how === "anti" ? "NOT " : ""}EXISTS (SELECT 1 FROM ${second} WHERE ${condition})`
    : `${first} ${how.toUpperCase()} JOIN ${second} ON ${condition}`;
  return { sql: `SELECT ${selected.join(", ")}, ${place} AS ${order} FROM ${joined}`, dense: !keepsLeftOrder };
}
