import { NUMBER, scaleOf, TEXT } from "../../../plan/type-rules.ts";
import type { Dialect } from "../../../sql/dialect.ts";
import { floatToDecimal } from "../../../sql/operations.ts";
import { repeatable } from "../../../sql/let-bindings.ts";
import { cast, typeName } from "../../../sql/syntax.ts";
import { lagSql } from "../../../sql/windows.ts";
import { parseByFormat } from "./date-parsing.ts";
import { groupRows } from "./groups.ts";
import { bind } from "./lambdas.ts";
import { unnested } from "./lists.ts";
import { OPERATIONS } from "./operations.ts";
import { parseStrictly } from "./from-text.ts";
import { recursion } from "./recursion.ts";
import { frameRows } from "./windows.ts";
import { writtenSql } from "./to-text.ts";

const withPartners: Dialect["withPartners"] = ({ left, right, order, searches }) =>
  searches.reduce(
    (rows, { forward, partner, time }) => {
      const sign = (index: number): string => (index + 1 < left.keys.length ? "=" : forward ? "<=" : ">=");
      const matches = left.keys.map((key, index) => `l.${key} ${sign(index)} r.${right.keys[index]}`);
      return `SELECT l.*, r.${order} AS ${partner}, r.${right.keys.at(-1)} AS ${time}
      FROM (${rows}) AS l ASOF LEFT JOIN ${right.from("r")} ON ${matches.join(" AND ")}`;
    },
    `SELECT * FROM ${left.from("l")}`,
  );

export const DIALECT: Dialect = {
  name: "duckdb",
  operations: OPERATIONS,
  refusals: [],
  keepsSubqueryOrder: true,
  hashesOnce: true,
  bind,
  raise: (message) => `error(${message})`,
  ordered: ({ sql }) => sql,
  equated: ({ sql }) => sql,
  sameOrBothNull: (left, right) => `${left} IS NOT DISTINCT FROM ${right}`,

  written: writtenSql,
  parsed(text, { type, rounds, format }) {
    if (format) return cast(parseByFormat(`trim(${text})`, format), type);
    if (!rounds || type.kind !== "decimal") return parseStrictly(text, type);
    return `CASE WHEN ${parseStrictly(text, NUMBER)} IS NOT NULL THEN TRY_CAST(trim(${text}) AS ${typeName(type)}) END`;
  },
  narrowed({ sql, type }, to) {
    const fitted = (value: string): string => `TRY_CAST(${value} AS ${typeName(to)})`;
    const rounded = (value: string): string => fitted(`round(${value}, ${scaleOf(to)})`);
    if (type.kind !== "number" || to.kind === "integer") return rounded(sql);
    // Straight from a large float, the decimal would get digits that the float was never written with.
    return repeatable(DIALECT, sql, (float) => floatToDecimal(float, scaleOf(to), rounded, fitted(cast(float, TEXT))));
  },
  truncatedQuotient: (top, bottom) => `(${top} // ${bottom})`,
  frameRows,
  groupRows,
  offsetPastNulls: (call, ordering, scope) => lagSql(call, ordering, scope, " IGNORE NULLS"),
  withPartners,
  recursion,
  unnested,
  repeated: (from, times, counter) => `(SELECT *, unnest(generate_series(1, ${times})) AS ${counter} FROM ${from})`,
};
