import { INTEGER } from "../plan/types.ts";
import {
  type FramedCall,
  type OffsetCall,
  type RankingCall,
  WHOLE_PARTITION,
  type WindowCall,
} from "../plan/windows.ts";
import { aggregateSql, filterClause, onlyWhen, type RowSet, withoutRepeats } from "./aggregates.ts";
import { expressionSql, type Scope } from "./expressions.ts";
import { extentSql, frameClause, frameOrder, type Ordering, overClause } from "./frames.ts";
import { cast } from "./syntax.ts";

export function windowCallSql(call: WindowCall, ordering: Ordering, scope: Scope): string {
  if (call.kind === "ranking") return rankingSql(call, ordering);
  if (call.kind === "offset") return offsetSql(call, ordering, scope);
  return aggregateSql(call, frameRows(call, ordering, scope));
}

function rankingSql({ function: name, buckets }: RankingCall, { partition, exact, withTies }: Ordering): string {
  const settlesTies = name === "row_number" || name === "ntile";
  return `${name}(${buckets ?? ""}) ${overClause(partition, settlesTies ? exact : withTies)}`;
}

function offsetSql(call: OffsetCall, ordering: Ordering, scope: Scope): string {
  const { offset, along, ignoreNulls } = call;
  const value = expressionSql(call.value, scope);
  const fallback = call.fallback && expressionSql(call.fallback, scope);
  if (along) {
    const frame = { unit: "range", along, from: offset, to: offset, excludeCurrent: false } as const;
    const over = frameClause(frame, ordering, scope);
    // A row without a date is in no period, but a range would take it to the other such rows.
    const found = `${expressionSql(along, scope)} IS NOT NULL AND count(${ignoreNulls ? value : "*"}) ${over} > 0`;
    return `CASE WHEN ${found} THEN first_value(${value}) ${over} ELSE ${fallback ?? "NULL"} END`;
  }
  if (offset === 0) return value;
  // DuckDB would cast a default to the column's stored type, which may be a narrower decimal.
  const args = fallback ? [cast(value, call.value.type), Math.abs(offset), fallback] : [value, Math.abs(offset)];
  const over = overClause(ordering.partition, ordering.exact);
  return `${offset < 0 ? "lag" : "lead"}(${args.join(", ")}${ignoreNulls ? " IGNORE NULLS" : ""}) ${over}`;
}

function frameRows(call: FramedCall, ordering: Ordering, scope: Scope): RowSet {
  const { from, to, excludeCurrent } = call.frame;
  const frame = from === "start" && to === "end" ? { ...WHOLE_PARTITION, excludeCurrent } : call.frame;
  const value = expressionSql(call.value, scope);
  const where = call.where && expressionSql(call.where, scope);
  const counted = onlyWhen(where, value);
  const clause = frameClause(frame, ordering, scope);
  const over: RowSet["over"] = (name, argument, ...more) =>
    `${name}(${[onlyWhen(where, argument), ...more].join(", ")}) ${clause}`;
  // Only a frame of rows is in exact window order by itself.
  const inOrder = frame.unit === "rows" ? "" : ` ORDER BY ${ordering.exact.join(", ")}`;
  const list = (only?: string): string =>
    `list(${value}${inOrder})${filterClause([where, `${value} IS NOT NULL`, only])} ${clause}`;
  const perValue = [...ordering.partition, counted];
  const occurrence = (): string => scope.prepare(`row_number() ${overClause(perValue, ordering.exact)}`);

  /** DuckDB is quadratic in count(DISTINCT) with EXCLUDE, so take off the current row when its value has no twin. */
  function distinctCountWithoutCurrent(): string {
    const including = { ...frame, excludeCurrent: false };
    const withCurrent = frameClause(including, ordering, scope);
    const place = frame.unit === "rows" ? "row_number()" : "dense_rank()";
    const order = frameOrder(frame, ordering, scope);
    const range = frame.unit === "range" ? order : [scope.prepare(`${place} ${overClause(ordering.partition, order)}`)];
    const twins = `count(${counted}) ${overClause(perValue, range, extentSql("range", including))}`;
    const isInside = `count(${counted}) ${withCurrent} > count(${counted}) ${clause}`;
    return `(count(DISTINCT ${counted}) ${withCurrent} - ${cast(`${isInside} AND ${twins} = 1`, INTEGER)})`;
  }

  return {
    value,
    over,
    list,
    // From the start of a partition, only a value's first occurrence matters, or its second when the first is left out.
    distinctList() {
      if (from !== "start") return withoutRepeats(list());
      return excludeCurrent ? withoutRepeats(list(`${occurrence()} <= 2`)) : list(`${occurrence()} = 1`);
    },
    distinctCount() {
      if (excludeCurrent) return distinctCountWithoutCurrent();
      return from === "start"
        ? over("count", onlyWhen(`${occurrence()} = 1`, value))
        : `count(DISTINCT ${counted}) ${clause}`;
    },
    pick(n) {
      const pick = (picked: string, nulls: string): string =>
        n === "last"
          ? `last_value(${picked}${inOrder}${nulls}) ${clause}`
          : `nth_value(${picked}, ${n}${inOrder}${nulls}) ${clause}`;
      if (call.ignoreNulls) return pick(counted, " IGNORE NULLS");
      // These functions take no FILTER. Inside a list, a null value is told from a row that does not count.
      return where ? `(${pick(`CASE WHEN ${where} THEN [${value}] END`, " IGNORE NULLS")})[1]` : pick(value, "");
    },
  };
}
