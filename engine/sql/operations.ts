// The operations whose SQL is the same on every engine, and helpers for each dialect's own.
import type { Cell, DataType } from "../../schemas/column-types.ts";
import type { Operation } from "../plan/expressions.ts";
import { NUMBER } from "../plan/type-rules.ts";
import type { Dialect } from "./dialect.ts";
import { commonScale, quotientSql } from "./quotients.ts";
import { repeatable } from "./let-bindings.ts";
import { cast, messageSql, textLiteral } from "./syntax.ts";

export interface Operand {
  readonly sql: string;
  readonly type: DataType;
  /** Its value, when it is a literal. */
  readonly fixed?: Cell;
}

export type OperationSql = (args: readonly Operand[], type: DataType, dialect: Dialect) => string;
export type OperationTable = Partial<Record<Operation, OperationSql>>;

export const sqlOf = (args: readonly Operand[]): string[] => args.map(({ sql }) => sql);

/** Needs only the operands' text. */
export const plain =
  (write: (...args: string[]) => string): OperationSql =>
  (args) =>
    write(...sqlOf(args));
const infix = (operator: string): OperationSql => plain((...args) => `(${args.join(` ${operator} `)})`);
export const named = (name: string): OperationSql => plain((...args) => `${name}(${args.join(", ")})`);

/** Where the engine's own result is narrower, or of another kind. */
export const typed =
  (write: OperationSql): OperationSql =>
  (args, type, dialect) =>
    cast(write(args, type, dialect), type);

/** For first operands that are used several times, here or inside the engine. */
export const repeating =
  (write: (...args: string[]) => string, count = 1): OperationSql =>
  (args, _, dialect) => {
    const from = (done: readonly string[], [next = "", ...rest]: readonly string[]): string =>
      repeatable(dialect, next, (value) =>
        done.length + 1 < count && rest.length ? from([...done, value], rest) : write(...done, value, ...rest),
      );
    return from([], sqlOf(args));
  };

/** Wraps the compared operands with the dialect's `ordered` or `equated`. */
export const comparing =
  (
    how: "ordered" | "equated",
    write: OperationSql,
    isCompared: (index: number, count: number) => boolean = () => true,
  ): OperationSql =>
  (args, type, dialect) =>
    write(
      args.map((arg, index) => (isCompared(index, args.length) ? { ...arg, sql: dialect[how](arg) } : arg)),
      type,
      dialect,
    );

export const byKind =
  (table: Partial<Record<DataType["kind"], OperationSql>>, otherwise: OperationSql): OperationSql =>
  (args, type, dialect) =>
    ((args[0] && table[args[0].type.kind]) ?? otherwise)(args, type, dialect);

/** Another operation of the dialect, for one that is built from it. */
export function operationSql(dialect: Dialect, operation: Operation, type: DataType, ...args: Operand[]): string {
  const write = dialect.operations[operation];
  if (!write) throw new Error(`${dialect.name} lacks ${operation}.`);
  return write(args, type, dialect);
}

export const int = (sql: string): string => `CAST(${sql} AS INTEGER)`;
const nonZero = (sql: string, dialect: Dialect): string => repeatable(dialect, sql, (value) => `nullif(${value}, 0)`);

/** In halves, so that a thousand terms are not a thousand levels deep. */
export function chain(operator: string, terms: readonly string[]): string {
  const half = Math.ceil(terms.length / 2);
  const parts =
    terms.length > 32 ? [terms.slice(0, half), terms.slice(half)].map((part) => chain(operator, part)) : terms;
  return `(${parts.join(` ${operator} `)})`;
}

function branches(args: readonly string[]): string {
  const word = (index: number): string => (index % 2 ? "THEN" : index + 1 < args.length ? "WHEN" : "ELSE");
  return `${args.map((sql, index) => `${word(index)} ${sql}`).join(" ")} END`;
}

/** Whether the float has digits to spare past these places. A larger one is rounded by its written digits alone. */
const hasSpareDigits = (float: string, places: string): string =>
  `abs(${float}) < power(${cast("10", NUMBER)}, 14 - ${places})`;

const nudgedUp = (float: string): string => `(${float} * ${cast("'1.0000000000000004'", NUMBER)})`;

/** The float written 1.005 is a hair under the half. A nudge of two bits rounds it as it is written. */
export const nudged = (float: string, places: string): string =>
  `CASE WHEN ${hasSpareDigits(float, places)} THEN ${nudgedUp(float)} ELSE ${float} END`;

/** Ten to a higher power is not exact in a float. */
const MOST_FLOAT_PLACES = 22;

/** `rounded` rounds a float to the scale in floats, and `byDigits` is the same from the float's written form. */
export const floatToDecimal = (
  float: string,
  scale: number,
  rounded: (float: string) => string,
  byDigits: string,
): string =>
  scale > MOST_FLOAT_PLACES
    ? byDigits
    : `CASE WHEN ${hasSpareDigits(float, String(scale))} THEN ${rounded(nudgedUp(float))} ELSE ${byDigits} END`;

/** For matching without case. Lower case alone keeps ς apart from σ, and é apart from e with an accent after it. */
export const caseFolding =
  (composed: (text: string) => string, lower: (text: string) => string): OperationSql =>
  ([text]) =>
    composed(`replace(${lower(composed(text?.sql ?? ""))}, 'ς', 'σ')`);

export const STANDARD = {
  cast: typed(plain((value) => value)),
  case: plain((...args) => `CASE ${branches(args)}`),
  case_of: comparing(
    "equated",
    repeating((subject, ...args) => `CASE ${subject} ${branches(args)}`),
    (index, count) => index === 0 || (index % 2 === 1 && index + 1 < count),
  ),
  coalesce: plain((...values) => `coalesce(${[...values, ...(values.length > 1 ? [] : ["NULL"])].join(", ")})`),
  nullif: comparing(
    "equated",
    repeating((value, unwanted) => `nullif(${value}, ${unwanted})`),
  ),
  least: comparing("ordered", named("least")),
  greatest: comparing("ordered", named("greatest")),

  add: plain((...terms) => chain("+", terms)),
  subtract: infix("-"),
  // Loaded decimals may be held in 18 digits, where a product would overflow.
  multiply: (args, type) =>
    `(${args.map((arg) => (type.kind === "decimal" ? cast(arg.sql, arg.type) : arg.sql)).join(" * ")})`,
  divide(args, type, dialect) {
    const [top, bottom] = args as readonly [Operand, Operand];
    if (commonScale(top.type, bottom.type) === 0)
      return `(${cast(top.sql, NUMBER)} / ${nonZero(cast(bottom.sql, NUMBER), dialect)})`;
    const exact = (above: string, below: string): string =>
      quotientSql({ ...top, sql: above }, { ...bottom, sql: below });
    return repeating(exact, 2)(args, type, dialect);
  },
  floor_divide: typed(plain((top, bottom) => `floor(${cast(top, NUMBER)} / ${bottom})`)),
  remainder: typed(([top, bottom], _, dialect) => `${top?.sql} % ${nonZero(bottom?.sql ?? "", dialect)}`),
  negate: plain((value) => `(- ${value})`),
  round_to_decimal: (args, type, dialect) =>
    repeating((float) => {
      const reason = textLiteral("NaN, an infinity or a number of over 38 digits cannot be rounded to a decimal.");
      const rounded = dialect.narrowed({ sql: float, type: NUMBER }, type);
      // A message that depends on the row is not raised while the query is planned.
      const failure = dialect.raise(messageSql(reason, `substr(${dialect.written(float, NUMBER)}, 1, 0)`), type);
      return `CASE WHEN ${float} IS NOT NULL THEN coalesce(${rounded}, ${failure}) END`;
    })(args, type, dialect),
  abs: named("abs"),
  // Some engines take NaN for the largest number, beyond Infinity.
  sign: typed((args, type, dialect) =>
    repeating((value) => {
      const isNumber = args[0]?.type.kind === "number" ? ` AND ${value} <= ${cast("'Infinity'", NUMBER)}` : "";
      return `CASE WHEN ${value} > 0${isNumber} THEN 1 WHEN ${value} < 0 THEN -1 WHEN ${value} = 0 THEN 0 END`;
    })(args, type, dialect),
  ),
  floor: named("floor"),
  ceil: named("ceil"),
  sqrt: repeating((value) => `CASE WHEN ${value} >= 0 THEN sqrt(${value}) END`),
  ln: repeating((value) => `CASE WHEN ${value} > 0 THEN ln(${value}) END`),
  log10: repeating((value) => `CASE WHEN ${value} > 0 THEN log10(${value}) END`),
  exp: named("exp"),

  equal: comparing("equated", infix("=")),
  unequal: comparing("equated", infix("<>")),
  less: comparing("ordered", infix("<")),
  less_or_equal: comparing("ordered", infix("<=")),
  greater: comparing("ordered", infix(">")),
  greater_or_equal: comparing("ordered", infix(">=")),
  distinct: infix("IS DISTINCT FROM"),
  between: comparing(
    "ordered",
    repeating((value, low, high) => `(${value} BETWEEN ${low} AND ${high})`),
  ),
  in: comparing(
    "equated",
    repeating((value, ...choices) => `(${value} IN (${choices.join(", ")}))`),
  ),
  and: infix("AND"),
  or: infix("OR"),
  not: plain((value) => `(NOT ${value})`),
  // The message must depend on the row, or it may be raised while the query is planned.
  fail: (args, type, dialect) => dialect.raise(messageSql(...sqlOf(args)), type),
  is_null: plain((value) => `(${value} IS NULL)`),

  concatenate: plain((...parts) => chain("||", parts)),
  like: infix("LIKE"),
  lower: named("lower"),
  upper: named("upper"),
  trim: plain((value) => `trim(${value}, ${textLiteral(" \t\r\n\u00a0")})`),
  replace: named("replace"),
  starts_with: named("starts_with"),
  position: typed(named("strpos")),
  pad_left: repeating(
    (value, size, fill) =>
      `CASE WHEN length(${value}) >= ${size} OR ${fill} = '' THEN ${value} ELSE lpad(${value}, ${int(size)}, ${fill}) END`,
    3,
  ),
} satisfies OperationTable;
