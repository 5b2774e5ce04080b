// Each side's rows lie end to end along their key's running total.
import type { Column } from "../../schemas/column-types.ts";
import { freeName, namesOf } from "../../engine/plan/column-names.ts";
import { type Expression, type NamedExpression, ref } from "../../engine/plan/expressions.ts";
import { filter, type Plan, project, sort, withValue, withWindows } from "../../engine/plan/steps.ts";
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
  const [rows, amount] = withValue(rowsToGroup(input, allocation), exact(ref(allocation[side].quantity), allocation));
  return [filter(rows, isPositive(amount)), amount];
}

/** `order` is that of the rows that come out. */
export function queued(input: Plan, side: Side, allocation: Allocation, order: "input" | "turn" = "input"): Queued {
  const { keys, orderBy, quantity } = allocation[side];
  const [taking, amount] = withAmounts(input, side, allocation);
  const [rows, [turn, end]] = withWindows(
    order === "turn" ? sort(taking, orderBy) : taking,
    { partitionBy: keys, orderBy: order === "turn" ? [] : orderBy },
    [
      { kind: "ranking", function: "row_number" },
      { kind: "framed", function: "sum", value: amount, frame: ROWS_SO_FAR },
    ],
  );
  const columns = numbered(`${side}_column`, input.columns.map(ref));
  const keyColumns = numbered(`${side}_key`, keys);
  const working = {
    quantity: named(`${side}_quantity`, ref(quantity)),
    amount: named(`${side}_amount`, amount),
    turn: named(`${side}_turn`, turn),
    end: named(`${side}_end`, end),
  };
  return {
    rows: project(rows, [...columns, ...keyColumns, ...Object.values(working)]),
    keys: keyColumns.map(refTo),
    quantity: refTo(working.quantity),
    amount: refTo(working.amount),
    turn: refTo(working.turn),
    end: refTo(working.end),
    own: ({ name }) => refTo(columns[namesOf(input.columns).indexOf(name)] as NamedExpression),
  };
}

export const remainingName = ({ columns }: Plan): string => freeName("remaining", namesOf(columns));
