// What operators and functions ask of their arguments. Each gives the value, or throws a FormulaFault at the argument.
import type { DataType } from "../../schemas/column-types.ts";
import type { Span } from "../../schemas/problem.ts";
import type { Calendar } from "../plan/calendar.ts";
import { asText, widened } from "../plan/conversions.ts";
import { type Blame, call, type Expression, literal, type Operation } from "../plan/expressions.ts";
import {
  BOOLEAN,
  commonType,
  DATE,
  DURATION,
  INTEGER,
  isDuration,
  isEmpty,
  isNumeric,
  isTemporal,
  TEXT,
  TIMESTAMP,
  typeNoun,
} from "../plan/type-rules.ts";
import { cellOf } from "../plan/typed-values.ts";
import { quote } from "../message-text.ts";
import { FormulaFault } from "./faults.ts";

export interface Argument extends Span {
  readonly value: Expression;
  /** As the user wrote it. */
  readonly source: string;
  /** The operator or function that it is given to, as a message names it. */
  readonly receiver: string;
  /** Whom to name when converting this value fails. */
  readonly blame: Blame;
}

export interface Moment {
  readonly calendar: Calendar;
  readonly today: string;
}

/** Given as many arguments as its signature allows. */
export type Compile = (args: readonly [Argument, Argument, Argument, ...Argument[]], moment: Moment) => Expression;

/** A bare `null` takes whatever type its place needs. */
export const NULL = literal(null, TEXT);

const ARITHMETIC: readonly Operation[] = ["add", "subtract", "multiply", "divide", "negate", "abs", "cast"];

/** A column without values takes any type as `null` does, and so does arithmetic on one: `paid + 30` may be a date. */
export const isUntyped = (value: Expression): boolean => value === NULL || hasNoValues(value);

const hasNoValues = (value: Expression): boolean =>
  isEmpty(value.type) ||
  (value.kind === "call" && ARITHMETIC.includes(value.operation) && value.args.some(hasNoValues));

/** An untyped value in the type that its place needs. */
export const typedAs = (value: Expression, type: DataType): Expression =>
  isEmpty(value.type) ? widened(value, type) : literal(null, type);

export function refuse({ source, value, receiver, from, to }: Argument, need: string, advice = ""): never {
  const message = `${quote(source)} is ${typeNoun(value.type)}, but ${receiver} needs ${need}${advice}.`;
  throw new FormulaFault(message, { from, to });
}

const needing =
  (need: string, usual: DataType, accepts: (value: Expression) => boolean, advice?: (type: DataType) => string) =>
  (argument: Argument): Expression => {
    const { value } = argument;
    if (value !== NULL && accepts(value)) return value;
    return isUntyped(value) ? typedAs(value, usual) : refuse(argument, need, advice?.(value.type));
  };

const castAdvice = (kind: string) => (type: DataType) =>
  type.kind === "text" ? `; convert it with cast(… as ${kind})` : "";
const TO_SECONDS = "; seconds(…) gives a duration as a number";
const TO_DURATION = "; write a duration as duration '08:30', or make one with duration(seconds)";

export const text = needing(
  "text",
  TEXT,
  ({ type }) => type.kind === "text",
  () => "; convert it with cast(… as text)",
);
export const condition = needing("true or false", BOOLEAN, ({ type }) => type.kind === "boolean");
export const numeric = needing(
  "a number",
  INTEGER,
  ({ type }) => isNumeric(type),
  (type) => (isDuration(type) ? TO_SECONDS : castAdvice("number")(type)),
);
export const amount = (argument: Argument): Expression =>
  isDuration(argument.value.type) ? argument.value : numeric(argument);
const single = needing("a single value", TEXT, ({ type }) => type.kind !== "list");
export const anyAsText = (argument: Argument): Expression => asText(single(argument));

export function isWhole(value: Expression): boolean {
  if (value.type.kind === "decimal") return value.type.scale === 0;
  const isRounded = value.kind === "call" && ["floor", "ceil", "round"].includes(value.operation);
  return value.type.kind === "integer" || (isRounded && value.args.length === 1);
}

export function wholeNumber(argument: Argument): Expression {
  const value = needing("a whole number", INTEGER, isWhole)(argument);
  return value.type.kind === "integer" ? value : call("cast", INTEGER, value);
}

/** Quoted text that spells a date or a duration stands for one, as it does in SQL. */
export function spelled(value: Expression, types: readonly DataType[]): Expression {
  if (value.kind !== "literal" || value.type.kind !== "text" || value === NULL) return value;
  for (const type of types) {
    const cell = cellOf(value.value, type);
    if (cell !== undefined) return literal(cell, type);
  }
  return value;
}

const MOMENTS = [DATE, TIMESTAMP];
const temporal = needing("a date or timestamp", DATE, ({ type }) => isTemporal(type), castAdvice("date"));
export const moment = (argument: Argument): Expression =>
  temporal({ ...argument, value: spelled(argument.value, MOMENTS) });

const lasting = needing(
  "a duration",
  DURATION,
  ({ type }) => isDuration(type),
  (type) => (isNumeric(type) ? TO_DURATION : castAdvice("duration")(type)),
);
export const duration = (argument: Argument): Expression =>
  lasting({ ...argument, value: spelled(argument.value, [DURATION]) });

/** Text that is known before the run: quoted, or a parameter. */
export function fixedText(argument: Argument, example: string): string {
  const { value, receiver } = argument;
  if (value.kind === "literal" && value.type.kind === "text" && value.value !== null) return value.value;
  throw new FormulaFault(`${receiver} needs quoted text here, such as ${example}.`, argument);
}

/** The values in the one type that holds them all. */
export function alike(args: readonly Argument[]): Expression[] {
  const amongDates = args.some(({ value }) => isTemporal(value.type));
  const amongDurations = args.some(({ value }) => isDuration(value.type));
  const meant = amongDates ? MOMENTS : amongDurations ? [DURATION] : [];
  const given = args.map((each) => ({ ...each, value: spelled(each.value, meant) }));
  const [first, ...others] = given.filter(({ value }) => !isUntyped(value));
  const untyped = given.flatMap(({ value }) => (value === NULL ? [] : value.type));
  let type = first?.value.type ?? untyped.find((each) => !isEmpty(each)) ?? untyped[0] ?? TEXT;
  for (const other of others) {
    const common = commonType(type, other.value.type);
    const dateAdvice = isTemporal(type) && other.value.kind === "literal" ? "; write a date as date '2025-03-01'" : "";
    const advice = amongDurations && !amongDates ? TO_DURATION : dateAdvice;
    const message = `${quote(other.source)} is ${typeNoun(other.value.type)} and ${quote(first?.source ?? "")} is ${typeNoun(first?.value.type ?? type)}, but ${other.receiver} needs one kind of value${advice}.`;
    if (!common) throw new FormulaFault(message, other);
    type = common;
  }
  return given.map(({ value }) => (isUntyped(value) ? typedAs(value, type) : widened(value, type)));
}

export function comparable(args: readonly Argument[]): Expression[] {
  args.forEach(single);
  return alike(args);
}

export const typeOfAll = (values: readonly Expression[]): DataType => values[0]?.type ?? TEXT;
