import type { Expression, OrderKey } from "../plan/expressions.ts";
import { conversionSql } from "./conversions.ts";
import { OPERATIONS } from "./operations.ts";
import { identifier, literalSql } from "./syntax.ts";

/** What a step's expressions may ask of the rows they are computed on. */
export interface Scope {
  /** A hidden column that rises in row order. */
  readonly order: string;
  /** The row's place in the input, from 1. */
  rowNumber(): string;
  /** Computes a value in a layer under the step, and gives the column that holds it. */
  prepare(sql: string): string;
}

export function expressionSql(expression: Expression, scope: Scope): string {
  switch (expression.kind) {
    case "column":
      return identifier(expression.name);
    case "literal":
      return literalSql(expression.value, expression.type);
    case "call": {
      const args = expression.args.map((arg) => ({ sql: expressionSql(arg, scope), type: arg.type }));
      return OPERATIONS[expression.operation](args, expression.type);
    }
    case "convert":
      return conversionSql(expression, expressionSql(expression.value, scope), () => scope.rowNumber());
  }
}

export function directionSql({ descending, nullsFirst }: OrderKey): string {
  return `${descending ? "DESC" : "ASC"} NULLS ${nullsFirst ? "FIRST" : "LAST"}`;
}

export function orderKeySql(key: OrderKey, scope: Scope): string {
  return `${expressionSql(key.value, scope)} ${directionSql(key)}`;
}
