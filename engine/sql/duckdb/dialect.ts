import { NUMBER, scaleOf } from "../../plan/types.ts";
import type { Dialect } from "../dialect.ts";
import { cast, textLiteral, typeName } from "../syntax.ts";
import { lagSql } from "../windows.ts";
import { groupRows } from "./groups.ts";
import { bind } from "./lambdas.ts";
import { OPERATIONS } from "./operations.ts";
import { parseStrictly } from "./spellings.ts";
import { frameRows } from "./windows.ts";
import { writtenSql } from "./written.ts";

export const DUCKDB: Dialect = {
  name: "duckdb",
  operations: OPERATIONS,
  refusals: [],
  bind,
  raise: (message) => `error(${message})`,
  ordered: ({ sql }) => sql,
  equated: ({ sql }) => sql,
  sameOrBothNull: (left, right) => `${left} IS NOT DISTINCT FROM ${right}`,

  written: writtenSql,
  parsed(text, { type, rounds, format }) {
    if (format) return cast(`try_strptime(trim(${text}), ${textLiteral(format)})`, type);
    if (!rounds || type.kind !== "decimal") return parseStrictly(text, type);
    return `CASE WHEN ${parseStrictly(text, NUMBER)} IS NOT NULL THEN TRY_CAST(trim(${text}) AS ${typeName(type)}) END`;
  },
  narrowed: ({ sql }, to) => `TRY_CAST(round(${sql}, ${scaleOf(to)}) AS ${typeName(to)})`,

  frameRows,
  groupRows,
  offsetPastNulls: (call, ordering, scope) => lagSql(call, ordering, scope, " IGNORE NULLS"),
  withPartners: ({ left, right, condition, order, partner }) =>
    `SELECT l.*, r.${order} AS ${partner} FROM ${left.from("l")} ASOF LEFT JOIN ${right.from("r")} ON ${condition}`,
  repeated: (from, times, counter) => `(SELECT *, unnest(generate_series(1, ${times})) AS ${counter} FROM ${from})`,
};
