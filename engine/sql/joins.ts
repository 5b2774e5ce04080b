import type { Expression } from "../plan/expressions.ts";
import type { Step } from "../plan/steps.ts";
import { expressionSql } from "./expressions.ts";
import type { Input, Lowered, Lowering } from "./steps.ts";
import { identifier } from "./syntax.ts";

interface Side {
  readonly from: string;
  /** Hidden columns that hold the keys, since the two sides' own names may be alike. */
  readonly keys: readonly string[];
}

function sideOf(input: Input, keys: readonly Expression[]): Side {
  const names = keys.map((key) => input.prepare(expressionSql(key, input)));
  return { keys: names, from: input.from() };
}

export function lowerJoin(step: Step<"join">, lowering: Lowering): Lowered {
  const { order } = lowering;
  const { how, on, asOf, nullsMatch } = step;
  const pairs = asOf ? [...on, asOf] : on;
  const [left, right] = (["left", "right"] as const).map((side) =>
    sideOf(
      lowering.input(step[side]),
      pairs.map((pair) => pair[side]),
    ),
  ) as [Side, Side];
  const operator = (index: number): string =>
    index < on.length ? (nullsMatch ? "IS NOT DISTINCT FROM" : "=") : asOf?.forward ? "<=" : ">=";
  const matches = left.keys.map((key, index) => `l.${key} ${operator(index)} r.${right.keys[index]}`).join(" AND ");

  let [first, condition] = [left.from, matches || "TRUE"];
  if (asOf) {
    // The nearest row is found first, and then joined by its number, so that every kind of join works alike.
    const keys = [...new Set(right.keys)].join(", ");
    const lastOfTies = `(SELECT ${keys}, max(${order}) AS ${order} FROM ${right.from} GROUP BY ${keys})`;
    first = `(SELECT l.*, r.${order} AS ${order}_partner FROM ${first} AS l ASOF LEFT JOIN ${lastOfTies} AS r ON ${matches})`;
    condition = `l.${order}_partner = r.${order}`;
  }

  const keepsLeftOrder = how === "semi" || how === "anti" || (asOf && (how === "inner" || how === "left"));
  const place = keepsLeftOrder ? `l.${order}` : `row_number() OVER (ORDER BY l.${order} NULLS LAST, r.${order})`;
  const selected = step.columns.map(
    ({ name }, index) => `${index < step.left.columns.length ? "l" : "r"}.${identifier(name)}`,
  );
  const joined = `${first} AS l ${how.toUpperCase()} JOIN ${right.from} AS r ON ${condition}`;
  return { sql: `SELECT ${selected.join(", ")}, ${place} AS ${order} FROM ${joined}`, dense: !keepsLeftOrder };
}
