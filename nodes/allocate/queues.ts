// Each side's rows lie end to end along their key's running total.
import type { Column } from "../../schemas/column-types.ts";
import { freeName, namesOf } from "../../engine/plan/column-names.ts";
import { type Expression, type NamedExpression, ref, substituted } from "../../engine/plan/expressions.ts";
import { filter, type Plan, project, withValue, withWindows } from "../../engine/plan/steps.ts";
import { ROWS_SO_FAR } from "../../engine/plan/windows.ts";
import { rowsToGroup } from "../shared/input-totals.ts";
import { exact, isPositive, type Whole } from "./amounts.ts";
import type { Side } from "./settings.ts";
import type { Allocation } from "./validation.ts";

/** Its columns have working names, which no other side's or step's have. */
export interface Queued extends Whole {
  /** The rows that take part. */
  readonly rows: Plan;
  readonly keys: readonly Expression[];
  /** A row's place among those of its key, from 1. */
  readonly turn: Expression;
  /** The running total with the row's amount. */
  readonly end: Expression;
  /** One of the input's columns. */
  own(column: Column): Expression;
}

export const named = (name: string, value: Expression): NamedExpression => ({ name, value });
export const refTo = ({ name, value }: NamedExpression): Expression => ref({ name, type: value.type });
export const numbered = (prefix: string, values: readonly Expression[]): NamedExpression[] =>
  values.map((value, index) => named(`${prefix}${index}`, value));

/** The rows that take part, with their exact amounts. */
export function withAmounts(input: Plan, side: Side, allocation: Allocation): [Plan, Expression] {
  const [given, value] = [rowsToGroup(input, allocation), exact(ref(allocation[side].quantity), allocation)];
  const [rows, amount] = value.kind === "column" ? [given, value] : withValue(given, value);
  return [filter(rows, isPositive(amount)), amount];
}

export function queued(input: Plan, side: Side, allocation: Allocation): Queued {
  const { keys, orderBy, quantity } = allocation[side];
  const [taking, amount] = withAmounts(input, side, allocation);
  const [rows, [turn, end]] = withWindows(taking, { partitionBy: keys, orderBy }, [
    { kind: "ranking", function: "row_number" },
    { kind: "framed", function: "sum", value: amount, frame: ROWS_SO_FAR },
  ]);
  const working = numbered(side, rows.columns.map(ref));
  const references = new Map(rows.columns.map(({ name }, index) => [name, refTo(working[index] as NamedExpression)]));
  const renamed = (value: Expression): Expression => substituted(value, (name) => references.get(name));
  return {
    rows: project(rows, working),
    keys: keys.map(renamed),
    quantity: renamed(ref(quantity)),
    amount: renamed(amount),
    turn: renamed(turn),
    end: renamed(end),
    own: (column) => renamed(ref(column)),
  };
}

export const remainingName = ({ columns }: Plan): string => freeName("remaining", namesOf(columns));
