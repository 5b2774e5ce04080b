import { INTEGER } from "../plan/types.ts";
import { type Aggregate, aggregateType } from "../plan/windows.ts";
import { cast, reuse } from "./syntax.ts";

/** The set of rows that an aggregate runs over: a window's frame or a group. */
export interface RowSet {
  /** The aggregated value of the current row. */
  readonly value: string;
  /** Applies an aggregate function to a value, of the rows that count. */
  over(name: string, value: string, ...more: string[]): string;
  /** The values that are not null, in order. */
  list(): string;
  distinctList(): string;
  distinctCount(): string;
  /** The value of the nth row that counts, or of the last. */
  pick(n: number | "last"): string;
}

/** Aggregates skip nulls, so this does what FILTER would. DuckDB is quadratic in a running count with a FILTER, and in the number of FILTERs. */
export const onlyWhen = (condition: string | undefined, sql: string): string =>
  condition ? `CASE WHEN ${condition} THEN ${sql} END` : sql;

export function withoutRepeats(list: string): string {
  return reuse(list, (items) => `list_filter(${items}, lambda item, place: list_position(${items}, item) = place)`);
}

function resultSql(aggregate: Aggregate, rows: RowSet): string {
  const { value, over } = rows;
  const float = `CAST(${value} AS DOUBLE)`;
  const orEmpty = (list: string): string => `coalesce(${list}, ${cast("[]", aggregateType(aggregate))})`;
  const threeValuedOr = (term: string): string =>
    `CASE WHEN ${over("bool_or", term)} THEN TRUE WHEN ${over("count", onlyWhen(`${value} IS NULL`, "1"))} = 0 THEN FALSE END`;
  switch (aggregate.function) {
    case "any":
      return threeValuedOr(value);
    case "every":
      return `(NOT ${threeValuedOr(`NOT ${value}`)})`;
    case "none":
      return `(NOT ${threeValuedOr(value)})`;
    case "sum":
      // DuckDB sums in 128 bits; the cast fails rather than wraps.
      return aggregate.value.type.kind === "integer" ? cast(over("sum", value), INTEGER) : over("sum", value);
    case "avg":
    case "min":
    case "max":
    case "count":
      return over(aggregate.function, value);
    case "stddev":
      return over("stddev_samp", float);
    case "variance":
      return over("var_samp", float);
    case "percentile":
      // On decimals DuckDB would cut the result to their scale.
      return over("quantile_cont", float, `${aggregate.parameter ?? 0.5}`);
    case "share":
      return `(${float} / nullif(CAST(${over("sum", value)} AS DOUBLE), 0))`;
    case "only":
      return `CASE WHEN ${over("min", value)} = ${over("max", value)} THEN ${over("min", value)} END`;
    case "count_distinct":
      return rows.distinctCount();
    case "collect":
      return orEmpty(rows.list());
    case "distinct":
      return orEmpty(rows.distinctList());
    case "first":
      return rows.pick(1);
    case "nth":
      return rows.pick(aggregate.parameter ?? 1);
    case "last":
      return rows.pick("last");
  }
}

export function aggregateSql(aggregate: Aggregate, rows: RowSet): string {
  const result = resultSql(aggregate, rows);
  if (!aggregate.minValues) return result;
  return `CASE WHEN ${rows.over("count", rows.value)} >= ${aggregate.minValues} THEN ${result} END`;
}

export function filterClause(conditions: readonly (string | undefined)[]): string {
  const given = conditions.filter((condition) => condition !== undefined);
  return given.length ? ` FILTER (WHERE ${given.join(" AND ")})` : "";
}
