import type { Cell, Column, DataType } from "../../schemas/column.ts";
import { BOOLEAN, INTEGER, NUMBER } from "./types.ts";

/** What a plan can do to the values of one row. Each dialect has a table over all of them. */
export type Operation =
  | "add"
  | "subtract"
  | "multiply"
  | "divide"
  | "floor_divide"
  | "equal"
  | "less_or_equal"
  | "greater"
  | "distinct"
  | "and"
  | "or"
  | "not"
  | "is_null"
  | "year"
  | "month"
  | "epoch_day"
  | "epoch_second"
  | "seconds_between";

export interface Conversion {
  readonly kind: "convert";
  readonly type: DataType;
  readonly value: Expression;
  /** Whether a number may lose places; otherwise one that would is a failure. */
  readonly rounds: boolean;
  /** The column to name when a value fails the run; without one such a value becomes null. */
  readonly failAs?: string;
}

export type Expression =
  | { readonly kind: "column"; readonly type: DataType; readonly name: string }
  | { readonly kind: "literal"; readonly type: DataType; readonly value: Cell }
  | {
      readonly kind: "call";
      readonly type: DataType;
      readonly operation: Operation;
      readonly args: readonly Expression[];
    }
  | Conversion;

export interface NamedExpression {
  readonly name: string;
  readonly value: Expression;
}

export interface OrderKey {
  readonly value: Expression;
  readonly descending: boolean;
  readonly nullsFirst: boolean;
}

export const ref = ({ name, type }: Column): Expression => ({ kind: "column", type, name });
export const literal = (value: Cell, type: DataType): Expression => ({ kind: "literal", type, value });
export const whole = (value: number): Expression => literal(String(value), INTEGER);
export const call = (operation: Operation, type: DataType, ...args: Expression[]): Expression => ({
  kind: "call",
  type,
  operation,
  args,
});
export const test = (operation: Operation, ...args: Expression[]): Expression => call(operation, BOOLEAN, ...args);

export const TRUE = literal("true", BOOLEAN);
export const FALSE = literal("false", BOOLEAN);

export const allOf = (conditions: readonly Expression[]): Expression => test("and", TRUE, ...conditions);
export const anyOf = (conditions: readonly Expression[]): Expression => test("or", FALSE, ...conditions);
export const isPresent = (value: Expression): Expression => test("not", test("is_null", value));
/** Null when dividing by zero. */
export const ratio = (top: Expression, bottom: Expression): Expression => call("divide", NUMBER, top, bottom);

export const kept = (column: Column): NamedExpression => ({ name: column.name, value: ref(column) });
export const ascending = (value: Expression): OrderKey => ({ value, descending: false, nullsFirst: false });
