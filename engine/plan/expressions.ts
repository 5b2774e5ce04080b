import type { Cell, Column, DataType } from "../../schemas/column-types.ts";
import type { OfKind } from "../../schemas/endpoints.ts";
import { BOOLEAN, INTEGER, isEmpty, NUMBER, TEXT, withoutCaveat } from "./type-rules.ts";

/** These give one of their arguments as it is, and so keep its caveat. */
const CHOOSING = ["cast", "case", "case_of", "coalesce", "nullif", "least", "greatest"] as const;
type Choosing = (typeof CHOOSING)[number];
type Arithmetic = "add" | "subtract" | "multiply" | "divide" | "floor_divide" | "remainder" | "negate" | "abs" | "sign";
type Mathematics = "round" | "round_to_decimal" | "floor" | "ceil" | "sqrt" | "power" | "ln" | "log10" | "exp";
type Comparing = "equal" | "unequal" | "less" | "less_or_equal" | "greater" | "greater_or_equal" | "distinct";
type Logic = "between" | "in" | "and" | "or" | "not" | "is_null" | "fail";
type Editing = "concatenate" | "lower" | "upper" | "trim" | "replace" | "pad_left" | "list_join" | "regex_replace";
type Spelling = "proper" | "unaccent" | "format_number" | "similarity";
type Cutting = "length" | "position" | "substring" | "left" | "right" | "split_part" | "regex_extract";
type Listing = "slice" | "join_lists" | "split" | "regex_split" | "item" | "items_from" | "list_where" | "append";
type Matching = "fold_case" | "like" | "contains" | "starts_with" | "ends_with" | "regex_match";
type DatePart = "year" | "quarter" | "month" | "week" | "day" | "weekday" | "hour" | "minute" | "format_date";
type Measuring = "epoch_month" | "epoch_day" | "epoch_second" | "epoch_microsecond" | "seconds_between" | "workdays";
type Dating = "make_date" | "whole_months" | "from_zone";
type Moving = "add_seconds" | "add_days" | "add_months" | "add_duration" | "to_zone" | "add_workdays";

/** What a plan can do to the values of one row. Each dialect has a table over all of them. */
export type Operation =
  | (Choosing | Arithmetic | Mathematics)
  | (Comparing | Logic)
  | (Editing | Spelling | Cutting | Matching | Listing)
  | (DatePart | Measuring | Dating | Moving);

/** The column that a failing value comes from, and the one that is being computed. */
export interface Blame {
  readonly column?: string;
  readonly making?: string;
}

export interface Conversion {
  readonly kind: "convert";
  readonly type: DataType;
  readonly value: Expression;
  /** Whether a number may lose places; otherwise one that would is a failure. */
  readonly rounds: boolean;
  /** How a date is spelled in text, when not as ISO. */
  readonly format?: string;
  /** Whom to name when a value fails the run; without it such a value becomes null. */
  readonly blame?: Blame;
}

export type Expression =
  | { readonly kind: "column"; readonly type: DataType; readonly name: string }
  | { readonly kind: "literal"; readonly type: DataType; readonly value: Cell; readonly isCaption?: true }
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

/** A column without values is stored as text, whatever type a setting has taken it for. */
export function ref({ name, type }: Column): Expression {
  if (!isEmpty(type) || type.kind === "text") return { kind: "column", type, name };
  return call("cast", withoutCaveat(type), ref({ name, type: { ...TEXT, caveat: type.caveat } }));
}

export const literal = (value: Cell, type: DataType): Expression => ({
  kind: "literal",
  type: value === null ? type : withoutCaveat(type),
  value,
});
/** Text that quotes the settings, so that it counts as the same value when a rename changes it. */
export const caption = (value: string): Expression => ({ kind: "literal", type: TEXT, value, isCaption: true });
export const whole = (value: number): Expression => literal(String(value), INTEGER);
export const float = (value: number): Expression => literal(String(value), NUMBER);
export const call = (operation: Operation, type: DataType, ...args: Expression[]): Expression => ({
  kind: "call",
  type: CHOOSING.some((each) => each === operation) ? type : withoutCaveat(type),
  operation,
  args,
});
export const test = (operation: Operation, ...args: Expression[]): Expression => call(operation, BOOLEAN, ...args);

export const TRUE = literal("true", BOOLEAN);
const FALSE = literal("false", BOOLEAN);

export const allOf = (conditions: readonly Expression[]): Expression => test("and", TRUE, ...conditions);
export const anyOf = (conditions: readonly Expression[]): Expression => test("or", FALSE, ...conditions);
export const not = (condition: Expression): Expression => test("not", condition);
/** Never null. */
export const isTrue = (condition: Expression): Expression => test("coalesce", condition, FALSE);
export const isPresent = (value: Expression): Expression => not(test("is_null", value));
/** The result of the first condition that is true, else null. */
export const firstOf = (type: DataType, branches: readonly (readonly [Expression, Expression])[]): Expression =>
  call("case", type, ...branches.flat());
/** Text in the form in which it is compared when case is ignored; any other value as it is. */
export const caseFolded = (value: Expression): Expression =>
  value.type.kind === "text" ? call("fold_case", TEXT, value) : value;

/** Null when dividing by zero. */
export const ratio = (top: Expression, bottom: Expression): Expression => call("divide", NUMBER, top, bottom);

export const kept = (column: Column): NamedExpression => ({ name: column.name, value: ref(column) });
export const ascending = (value: Expression): OrderKey => ({ value, descending: false, nullsFirst: false });

type Kind = Expression["kind"];
type Change = (value: Expression) => Expression;

/** Each kind over other arguments. Every walker of expressions goes through this. */
const EXPRESSION_KINDS: { readonly [Each in Kind]: (value: OfKind<Expression, Each>, change: Change) => Expression } = {
  column: (value) => value,
  literal: (value) => value,
  call: (value, change) => ({ ...value, args: value.args.map((arg) => change(arg)) }),
  convert: (value, change) => ({ ...value, value: change(value.value) }),
};

export const mapArguments = <Each extends Kind>(
  value: OfKind<Expression, Each> & { kind: Each },
  change: Change,
): Expression => EXPRESSION_KINDS[value.kind as Each](value, change);

export function argumentsOf(value: Expression): Expression[] {
  const found: Expression[] = [];
  mapArguments(value, (argument) => (found.push(argument), argument));
  return found;
}

/** The expression and all within it, each before its arguments. */
export const subexpressions = (value: Expression): Expression[] => [
  value,
  ...argumentsOf(value).flatMap(subexpressions),
];

export const columnsUsed = (value: Expression): string[] =>
  subexpressions(value).flatMap((part) => (part.kind === "column" ? part.name : []));

/** With other values in place of its columns. */
export function substituted(value: Expression, column: (name: string) => Expression | undefined): Expression {
  return value.kind === "column"
    ? (column(value.name) ?? value)
    : mapArguments(value, (each) => substituted(each, column));
}

/** Whether it is a conversion that fails the run on a bad value. */
export const isStrictConversion = (value: Expression): boolean => value.kind === "convert" && value.blame !== undefined;

/** A literal's value, unless it is null. */
export const fixedValue = (value: Expression | undefined): string | undefined =>
  value?.kind === "literal" ? (value.value ?? undefined) : undefined;
