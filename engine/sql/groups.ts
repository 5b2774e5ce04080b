import type { Step } from "../plan/steps.ts";
import type { Aggregate } from "../plan/windows.ts";
import { aggregateSql, filterClause, type RowSet, withoutRepeats } from "./aggregates.ts";
import { expressionSql, type Scope } from "./expressions.ts";
import type { Lowered, Lowering } from "./steps.ts";
import { identifier } from "./syntax.ts";

function groupRows(aggregate: Aggregate, keys: readonly string[], scope: Scope): RowSet {
  const value = expressionSql(aggregate.value, scope);
  const where = aggregate.where && expressionSql(aggregate.where, scope);
  const over = (call: string, only?: string): string => call + filterClause([where, only]);
  const hasValue = `${value} IS NOT NULL`;
  const list = (): string => over(`list(${value} ORDER BY ${scope.order})`, hasValue);
  return {
    value,
    over,
    list,
    distinctList: () => withoutRepeats(list()),
    distinctCount: () => over(`count(DISTINCT ${value})`),
    pick(n) {
      if (n === 1 && !where && keys.includes(value)) return value;
      const only = aggregate.ignoreNulls ? hasValue : undefined;
      if (n === "last" || n === 1) return over(`arg_${n === 1 ? "min" : "max"}_null(${value}, ${scope.order})`, only);
      return `(${over(`list(${value} ORDER BY ${scope.order})`, only)})[${n}]`;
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
