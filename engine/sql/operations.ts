import type { DataType } from "../../schemas/column.ts";
import type { Operation } from "../plan/expressions.ts";

export interface Operand {
  readonly sql: string;
  readonly type: DataType;
}

type Lowering = (args: readonly Operand[], type: DataType) => string;

const sqlOf = (args: readonly Operand[]): string[] => args.map(({ sql }) => sql);

/** A lowering that needs only the operands' text. */
const plain =
  (write: (...args: string[]) => string): Lowering =>
  (args) =>
    write(...sqlOf(args));
const infix = (operator: string): Lowering => plain((...args) => `(${args.join(` ${operator} `)})`);
const named = (name: string): Lowering => plain((...args) => `${name}(${args.join(", ")})`);

export const OPERATIONS: Record<Operation, Lowering> = {
  add: infix("+"),
  subtract: infix("-"),
  multiply: infix("*"),
  divide: plain((top, bottom) => `(CAST(${top} AS DOUBLE) / nullif(CAST(${bottom} AS DOUBLE), 0))`),
  floor_divide: plain((top, bottom) => `CAST(floor(${top} / ${bottom}) AS BIGINT)`),
  equal: infix("="),
  less_or_equal: infix("<="),
  greater: infix(">"),
  distinct: infix("IS DISTINCT FROM"),
  and: infix("AND"),
  or: infix("OR"),
  not: plain((value) => `(NOT ${value})`),
  is_null: plain((value) => `(${value} IS NULL)`),
  year: named("year"),
  month: named("month"),
  epoch_day: plain((moment) => `(CAST(${moment} AS DATE) - DATE '1970-01-01')`),
  epoch_second: plain((moment) => `(epoch_us(date_trunc('second', CAST(${moment} AS TIMESTAMP))) // 1000000)`),
  seconds_between: plain((from, to) => `((epoch_us(${to}) - epoch_us(${from})) / 1e6)`),
};
