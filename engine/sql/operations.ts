import type { DataType } from "../../schemas/column.ts";
import type { Operation } from "../plan/expressions.ts";
import { NUMBER } from "../plan/types.ts";
import { cast, repeatable, textLiteral } from "./syntax.ts";
import { writtenSql } from "./written.ts";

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

/** Where DuckDB's own result is narrower, or of another kind. */
const typed =
  (lowering: Lowering): Lowering =>
  (args, type) =>
    cast(lowering(args, type), type);

/** For a first operand that is used several times, here or inside DuckDB. */
const repeating = (write: (...args: string[]) => string): Lowering =>
  plain((first, ...rest) => repeatable(first, (value) => write(value, ...rest)));

const int = (sql: string): string => `CAST(${sql} AS INTEGER)`;
const nonZero = (sql: string): string => repeatable(sql, (value) => `nullif(${value}, 0)`);
const later = (unit: string): Lowering => typed(plain((moment, count) => `${moment} + to_${unit}(${int(count)})`));

/** In halves, so that a thousand terms are not a thousand levels deep. */
function chain(operator: string, terms: readonly string[]): string {
  const half = Math.ceil(terms.length / 2);
  const parts =
    terms.length > 32 ? [terms.slice(0, half), terms.slice(half)].map((part) => chain(operator, part)) : terms;
  return `(${parts.join(` ${operator} `)})`;
}

function branches(args: readonly string[]): string {
  const word = (index: number): string => (index % 2 ? "THEN" : index + 1 < args.length ? "WHEN" : "ELSE");
  return `${args.map((sql, index) => `${word(index)} ${sql}`).join(" ")} END`;
}

const round: Lowering = (args, type) => {
  const [value = "", places] = sqlOf(args);
  if (places === undefined) return `round(${value})`;
  if (type.kind !== "number") return cast(`round(${value}, ${int(places)})`, type);
  // The float written 1.005 is a hair under the half. A nudge of two bits rounds it as it is written.
  return repeatable(value, (float) => {
    const nudged = `CASE WHEN abs(${float}) * power(10, ${places}) < 1e14 THEN ${float} * (1 + 4.5e-16) ELSE ${float} END`;
    return `round(${nudged}, ${int(places)})`;
  });
};

const listJoin: Lowering = ([list, separator]) => {
  const item = list?.type.kind === "list" ? writtenSql("item", list.type.of) : "item";
  const texts = `list_transform(${list?.sql}, lambda item: ${item})`;
  return `array_to_string(${texts}, ${separator?.sql})`;
};

export const OPERATIONS: Record<Operation, Lowering> = {
  cast: typed(plain((value) => value)),
  case: plain((...args) => `CASE ${branches(args)}`),
  case_of: repeating((subject, ...args) => `CASE ${subject} ${branches(args)}`),
  coalesce: named("coalesce"),
  nullif: repeating((value, unwanted) => `nullif(${value}, ${unwanted})`),
  least: named("least"),
  greatest: named("greatest"),

  add: plain((...terms) => chain("+", terms)),
  subtract: infix("-"),
  // Loaded decimals may be held in 18 digits, where a product would overflow.
  multiply: (args, type) =>
    `(${args.map((arg) => (type.kind === "decimal" ? cast(arg.sql, arg.type) : arg.sql)).join(" * ")})`,
  divide: plain((top, bottom) => `(${cast(top, NUMBER)} / ${nonZero(cast(bottom, NUMBER))})`),
  floor_divide: typed(plain((top, bottom) => `floor(${top} / ${bottom})`)),
  remainder: typed(plain((top, bottom) => `${top} % ${nonZero(bottom)}`)),
  negate: plain((value) => `(- ${value})`),
  abs: named("abs"),
  round,
  floor: named("floor"),
  ceil: named("ceil"),
  sqrt: repeating((value) => `CASE WHEN ${value} >= 0 THEN sqrt(${value}) END`),
  ln: repeating((value) => `CASE WHEN ${value} > 0 THEN ln(${value}) END`),
  exp: named("exp"),
  power: plain((base, exponent) =>
    repeatable(`power(${base}, ${exponent})`, (result) => `CASE WHEN isfinite(${result}) THEN ${result} END`),
  ),

  equal: infix("="),
  unequal: infix("<>"),
  less: infix("<"),
  less_or_equal: infix("<="),
  greater: infix(">"),
  greater_or_equal: infix(">="),
  distinct: infix("IS DISTINCT FROM"),
  between: repeating((value, low, high) => `(${value} BETWEEN ${low} AND ${high})`),
  in: repeating((value, ...choices) => `(${value} IN (${choices.join(", ")}))`),
  and: infix("AND"),
  or: infix("OR"),
  not: plain((value) => `(NOT ${value})`),
  is_null: plain((value) => `(${value} IS NULL)`),

  concatenate: plain((...parts) => chain("||", parts)),
  like: infix("LIKE"),
  lower: named("lower"),
  upper: named("upper"),
  trim: plain((value) => `trim(${value}, ${textLiteral(" \t\r\n\u00a0")})`),
  length: named("length"),
  substring: plain((value, start, length) =>
    length === undefined ? `substring(${value}, ${start})` : `left(substring(${value}, ${start}), ${length})`,
  ),
  left: named("left"),
  right: named("right"),
  replace: named("replace"),
  contains: named("contains"),
  starts_with: named("starts_with"),
  ends_with: named("ends_with"),
  split_part: repeating((value, separator, n) => `split_part(${value}, ${separator}, ${n})`),
  pad_left: repeating((value, length, filler) =>
    repeatable(length, (size) =>
      repeatable(
        filler,
        (fill) =>
          `CASE WHEN length(${value}) >= ${size} OR ${fill} = '' THEN ${value} ELSE lpad(${value}, ${int(size)}, ${fill}) END`,
      ),
    ),
  ),
  regex_match: named("regexp_matches"),
  regex_extract: plain((value, pattern, group) => `regexp_extract_all(${value}, ${pattern}, ${int(group)})[1]`),
  regex_replace: plain((value, pattern, replacement) => `regexp_replace(${value}, ${pattern}, ${replacement}, 'g')`),
  list_join: listJoin,
  slice: (args, type) => `coalesce(${named("list_slice")(args, type)}, ${cast("[]", type)})`,
  join_lists: named("list_concat"),

  year: named("year"),
  quarter: named("quarter"),
  month: named("month"),
  week: named("week"),
  day: named("day"),
  weekday: named("isodow"),
  hour: named("hour"),
  minute: named("minute"),
  epoch_month: plain((moment) => `date_diff('month', DATE '1970-01-01', CAST(${moment} AS DATE))`),
  epoch_day: plain((moment) => `(CAST(${moment} AS DATE) - DATE '1970-01-01')`),
  epoch_second: plain((moment) => `(epoch_us(date_trunc('second', CAST(${moment} AS TIMESTAMP))) // 1000000)`),
  seconds_between: plain((from, to) => `((epoch_us(${to}) - epoch_us(${from})) / 1e6)`),
  add_seconds: typed(plain((moment, count) => `CAST(${moment} AS TIMESTAMP) + to_microseconds(${count} * 1000000)`)),
  add_days: later("days"),
  add_months: later("months"),
  format_date: named("strftime"),
  to_zone: plain((moment, zone) => `timezone(${zone}, timezone('UTC', ${moment}))`),
};
