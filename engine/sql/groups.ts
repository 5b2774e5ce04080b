import type { Step } from "../plan/steps.ts";
import type { Aggregate } from "../plan/windows.ts";
import { aggregateSql, filterClause, onlyWhen, type RowSet } from "./aggregates.ts";
import { expressionSql, type Scope } from "./expressions.ts";
import type { Lowered, Lowering } from "./steps.ts";
import { identifier, reuse } from "./syntax.ts";

/** By sorting, since a group can be far too long to search once for each of its values. */
function firstOccurrences(list: string): string {
  const byValue = `list_sort(list_transform(${list}, lambda item, place: row(item, place)))`;
  const withPrevious = reuse(byValue, (items) => `list_zip(${items}, list_prepend(NULL, ${items}), TRUE)`);
  const firsts = `list_filter(${withPrevious}, lambda pair: pair[1][1] IS DISTINCT FROM pair[2][1])`;
  const byPlace = `list_sort(list_transform(${firsts}, lambda pair: row(pair[1][2], pair[1][1])))`;
  return `list_transform(${byPlace}, lambda item: item[2])`;
}

function groupRows(aggregate: Aggregate, keys: readonly string[], scope: Scope): RowSet {
  const where = aggregate.where && expressionSql(aggregate.where, scope);
  const counted = (sql: string): string => onlyWhen(where, sql);
  const own = expressionSql(aggregate.value, scope);
  const value = counted(own);
  const hasValue = `${own} IS NOT NULL`;
  const listOf = (only?: string): string => `list(${own} ORDER BY ${scope.order})${filterClause([where, only])}`;
  return {
    value: own,
    over: (name, argument, ...more) => `${name}(${[counted(argument), ...more].join(", ")})`,
    list: () => listOf(hasValue),
    distinctList: () => firstOccurrences(listOf(hasValue)),
    distinctCount: () => `count(DISTINCT ${value})`,
    pick(n) {
      if (n === 1 && keys.includes(value)) return value;
      if (n !== "last" && n !== 1) return `(${listOf(aggregate.ignoreNulls ? hasValue : undefined)})[${n}]`;
      return `arg_${n === 1 ? "min" : "max"}${aggregate.ignoreNulls ? "" : "_null"}(${own}, ${counted(scope.order)})`;
    },
  };
}

export function lowerAggregate(step: Step<"aggregate">, lowering: Lowering): Lowered {
  const input = lowering.input(step.input);
  const keys = step.groupBy.map((key) => expressionSql(key, input));
  const selected = step.aggregates.map(
    ({ name, aggregate }) => `${aggregateSql(aggregate, groupRows(aggregate, keys, input))} AS ${identifier(name)}`,
  );
  // Without keys there is one row, even from no rows.
  const order = keys.length ? `min(${input.order})` : "CAST(1 AS BIGINT)";
  const grouping = keys.length ? ` GROUP BY ${keys.join(", ")}` : "";
  return {
    sql: `SELECT ${selected.join(", ")}, ${order} AS ${input.order} FROM ${input.from()}${grouping}`,
    dense: keys.length === 0,
  };
}
