import type { Plan, Step, StepKind } from "../plan/steps.ts";
import type { WindowCall } from "../plan/windows.ts";
import { expressionSql, orderKeySql, type Scope } from "./expressions.ts";
import { orderingOf } from "./frames.ts";
import { lowerAggregate } from "./groups.ts";
import { lowerJoin } from "./joins.ts";
import { cast, identifier, STORED_ROW, storedColumn, textLiteral } from "./syntax.ts";
import { windowCallSql } from "./windows.ts";

/** A lowered step, as the next one sees it. */
export interface Input extends Scope {
  /** Whether the order column counts 1, 2, 3… without gaps. */
  readonly dense: boolean;
  /** What to select from. Ask last: it includes whatever was prepared. */
  from(): string;
}

export interface Lowered {
  /** Selects the step's columns and the order column. */
  readonly sql: string;
  readonly dense: boolean;
}

export interface Lowering {
  readonly order: string;
  /** Tables of the user's own, to stand for those that the engine has loaded. */
  readonly tables?: ReadonlyMap<string, string>;
  input(plan: Plan): Input;
}

export const columnList = (plan: Plan): string => plan.columns.map(({ name }) => identifier(name)).join(", ");

function storedRows({ table, columns }: Step<"scan">, order: string, skipped = 0): string {
  const selected = columns.map(({ name }, index) => `${storedColumn(index)} AS ${identifier(name)}`);
  return `SELECT ${selected.join(", ")}, ${STORED_ROW} + ${1 - skipped} AS ${order} FROM ${identifier(table)}`;
}

type StepLowerings = { [Kind in StepKind]: (step: Step<Kind>, lowering: Lowering) => Lowered };

const STEPS: StepLowerings = {
  scan(step, { order, tables }) {
    const named = tables?.get(step.table);
    if (named)
      return {
        sql: `SELECT ${columnList(step)}, row_number() OVER () AS ${order} FROM ${identifier(named)}`,
        dense: true,
      };
    return { sql: storedRows(step, order), dense: true };
  },

  values({ columns, rows }, { order }) {
    const selected = columns.map(
      ({ name, type }, index) => `${cast(storedColumn(index), type)} AS ${identifier(name)}`,
    );
    const tuples = (rows.length ? rows : [columns.map(() => null)]).map(
      (row, index) => `(${row.map((cell) => (cell === null ? "NULL" : textLiteral(cell))).join(", ")}, ${index + 1})`,
    );
    const names = [...columns.map((_, index) => storedColumn(index)), STORED_ROW].join(", ");
    const source = `(VALUES ${tuples.join(", ")}) AS typed(${names})${rows.length ? "" : " WHERE FALSE"}`;
    return {
      sql: `SELECT ${selected.join(", ")}, CAST(${STORED_ROW} AS BIGINT) AS ${order} FROM ${source}`,
      dense: true,
    };
  },

  project(step, lowering) {
    const input = lowering.input(step.input);
    const selected = step.values.map(({ name, value }) => `${expressionSql(value, input)} AS ${identifier(name)}`);
    return { sql: `SELECT ${selected.join(", ")}, ${input.order} FROM ${input.from()}`, dense: input.dense };
  },

  filter(step, lowering) {
    const input = lowering.input(step.input);
    const condition = expressionSql(step.condition, input);
    return { sql: `SELECT ${columnList(step)}, ${input.order} FROM ${input.from()} WHERE ${condition}`, dense: false };
  },

  sort(step, lowering) {
    const input = lowering.input(step.input);
    const keys = [...step.keys.map((key) => orderKeySql(key, input)), input.order].join(", ");
    const renumbered = `row_number() OVER (ORDER BY ${keys}) AS ${input.order}`;
    return { sql: `SELECT ${columnList(step)}, ${renumbered} FROM ${input.from()}`, dense: true };
  },

  limit(step, lowering) {
    const { count, offset } = step;
    const end = BigInt(offset) + BigInt(count);
    if (step.input.kind === "scan" && !lowering.tables) {
      const rows = storedRows(step.input, lowering.order, offset);
      return { sql: `${rows} WHERE ${STORED_ROW} >= ${offset} AND ${STORED_ROW} < ${end}`, dense: true };
    }
    const { order, dense, from } = lowering.input(step.input);
    const slice = dense
      ? `WHERE ${order} > ${offset} AND ${order} <= ${end}`
      : `ORDER BY ${order} LIMIT ${count} OFFSET ${offset}`;
    return { sql: `SELECT ${columnList(step)}, ${order} FROM ${from()} ${slice}`, dense: dense && offset === 0 };
  },

  window(step, lowering) {
    const input = lowering.input(step.input);
    const ordering = orderingOf(step, input);
    const isCounted = input.dense && step.partitionBy.length + step.orderBy.length === 0;
    const sqlOf = (call: WindowCall): string =>
      isCounted && call.kind === "ranking" && call.function === "row_number"
        ? input.order
        : windowCallSql(call, ordering, input);
    const added = step.calls.map(({ name, call }) => `${sqlOf(call)} AS ${identifier(name)}`);
    const selected = [columnList(step.input), ...added, input.order];
    return { sql: `SELECT ${selected.join(", ")} FROM ${input.from()}`, dense: input.dense };
  },

  aggregate: lowerAggregate,
  join: lowerJoin,

  union(step, { order, input }) {
    const parts = step.parts.map(
      (part, index) => `SELECT ${columnList(step)}, ${order}, ${index} AS ${order}_part FROM ${input(part).from()}`,
    );
    const renumbered = `row_number() OVER (ORDER BY ${order}_part, ${order}) AS ${order}`;
    return { sql: `SELECT ${columnList(step)}, ${renumbered} FROM (${parts.join(" UNION ALL ")})`, dense: true };
  },

  repeat(step, lowering) {
    const input = lowering.input(step.input);
    const counter = identifier(step.counter);
    const counts = `unnest(generate_series(1, ${expressionSql(step.times, input)})) AS ${counter}`;
    const renumbered = `row_number() OVER (ORDER BY ${input.order}, ${counter}) AS ${input.order}`;
    return {
      sql: `SELECT ${columnList(step)}, ${renumbered} FROM (SELECT *, ${counts} FROM ${input.from()})`,
      dense: true,
    };
  },
};

export function lowerStep<Kind extends StepKind>(step: Step<Kind>, lowering: Lowering): Lowered {
  return STEPS[step.kind](step, lowering);
}
