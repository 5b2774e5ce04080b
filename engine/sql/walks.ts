import type { Column } from "../../schemas/column-types.ts";
import type { Step } from "../plan/steps.ts";
import type { Dialect } from "./dialect.ts";
import { expressionSql } from "./expressions.ts";
import type { Lowered, Lowering } from "./steps.ts";
import { cast, identifier } from "./syntax.ts";

/** A column of a recursive query, whose two halves must give it the very same type. */
export function carriedAs(sql: string, { name, type }: Column, { carried }: Dialect): string {
  return `${carried?.(cast(sql, type), type) ?? cast(sql, type)} AS ${identifier(name)}`;
}

export function lowerWalk(step: Step<"walk">, { order, dialect, input }: Lowering): Lowered {
  const [start, links] = [input(step.start), input(step.links)];
  const [done, linked] = [`${order}_done`, `${order}_links`];
  const first = step.columns.map((column) => carriedAs(identifier(column.name), column, dialect));
  const next = step.columns.map((column) => {
    const value = step.next.find(({ name }) => name === column.name)?.value;
    return carriedAs(value ? expressionSql(value, links) : identifier(column.name), column, dialect);
  });
  const matching = `${expressionSql(step.on.left, links)} = ${expressionSql(step.on.right, links)}`;
  const condition = step.condition ? ` WHERE ${expressionSql(step.condition, links)}` : "";
  return {
    sql: `WITH RECURSIVE ${linked} AS MATERIALIZED (SELECT * FROM ${links.from()}),
      ${done} AS (SELECT ${first.join(", ")} FROM ${start.from()}
        UNION ALL SELECT ${next.join(", ")} FROM ${done} JOIN ${linked} ON ${matching}${condition})
      SELECT *, ${identifier(step.place)} AS ${order} FROM ${done}`,
    dense: true,
  };
}
