import type { Step } from "../plan/steps.ts";
import { operandOf } from "./expressions.ts";
import type { Lowered, Lowering } from "./steps.ts";
import { identifier } from "./syntax.ts";

export interface Side {
  from(alias: string): string;
  /** Hidden columns that hold the keys, since the two sides' own names may be alike. The as-of key is the last. */
  readonly keys: readonly string[];
}

export interface AsOf {
  readonly left: Side;
  /** Has one row for each combination of its keys. */
  readonly right: Side;
  readonly forward: boolean;
  /** Between the aliases `l` and `r`. */
  readonly condition: string;
  readonly order: string;
  readonly partner: string;
}

export function lowerJoin(step: Step<"join">, lowering: Lowering): Lowered {
  const { order, dialect } = lowering;
  const { how, on, asOf, nullsMatch } = step;
  const pairs = asOf ? [...on, asOf] : on;
  const [left, right] = (["left", "right"] as const).map((side): Side => {
    const input = lowering.input(step[side]);
    const keys = pairs.map((pair) =>
      input.prepare(dialect[pair === asOf ? "ordered" : "equated"](operandOf(pair[side], input))),
    );
    return { keys, from: input.from };
  }) as [Side, Side];
  const matches = pairs.map((pair, index) => {
    const [l, r] = [`l.${left.keys[index]}`, `r.${right.keys[index]}`];
    if (pair === asOf) return `${l} ${asOf.forward ? "<=" : ">="} ${r}`;
    return nullsMatch ? dialect.sameOrBothNull(l, r, pair.left.type) : `${l} = ${r}`;
  });

  let [first, condition] = [left.from("l"), matches.join(" AND ") || "TRUE"];
  if (asOf) {
    // The nearest row is found first, and then joined by its number, so that every kind of join works alike.
    const keys = [...new Set(right.keys)].join(", ");
    const lastOfTies = (alias: string): string =>
      `(SELECT ${keys}, max(${order}) AS ${order} FROM ${right.from("r")} GROUP BY ${keys}) AS ${alias}`;
    const partner = `${order}_partner`;
    const { forward } = asOf;
    first = `(${dialect.withPartners({ left, right: { ...right, from: lastOfTies }, forward, condition, order, partner })}) AS l`;
    condition = `l.${partner} = r.${order}`;
  }

  const isTest = how === "semi" || how === "anti";
  const keepsLeftOrder = isTest || (asOf && (how === "inner" || how === "left"));
  const place = keepsLeftOrder ? `l.${order}` : `row_number() OVER (ORDER BY l.${order} NULLS LAST, r.${order})`;
  const selected = step.columns.map(
    ({ name }, index) => `${index < step.left.columns.length ? "l" : "r"}.${identifier(name)}`,
  );
  const joined = isTest
    ? `${first} WHERE ${how === "anti" ? "NOT " : ""}EXISTS (SELECT 1 FROM ${right.from("r")} WHERE ${condition})`
    : `${first} ${how.toUpperCase()} JOIN ${right.from("r")} ON ${condition}`;
  return { sql: `SELECT ${selected.join(", ")}, ${place} AS ${order} FROM ${joined}`, dense: !keepsLeftOrder };
}
