// What every walker of plans must know of a step. A new kind does not compile until it has an entry here.
import type { Column } from "../../schemas/column-types.ts";
import { columnsUsed, type Expression, kept, ref } from "./expressions.ts";
import { join, type Plan, project, recurrence, type Step, type StepKind, union, window } from "./steps.ts";
import { callExpressions } from "./windows.ts";

/** A column of one of a step's inputs. */
export interface InputColumn {
  readonly input: Plan;
  readonly name: string;
}

interface StepTraits<Kind extends StepKind> {
  /** What becomes of its input's rows: `same` ones in the same order, `reordered` ones, or `other` ones. */
  readonly rows: "same" | "reordered" | "other";
  /** Whether it sorts, hashes or multiplies rows, so that computing it twice costs more than storing it. */
  readonly isCostly: boolean;
  mapInputs(step: Step<Kind>, change: (input: Plan) => Plan): Plan;
  /** Those that it computes for each row. */
  expressions(step: Step<Kind>): readonly (Expression | undefined)[];
  /** The input column that an output column is a copy of, if it is one. */
  sourceOf(step: Step<Kind>, name: string): InputColumn | undefined;
  /**
   * The step with one more column, given its inputs that have it. Undefined unless each row out comes from one row in
   * that has the column.
   */
  carrying(step: Step<Kind>, inputs: readonly (Plan | undefined)[], column: Column): Plan | undefined;
}

type Unary = Extract<Plan, { input: Plan }>;

const columnOf = (input: Plan, name: string | undefined): InputColumn | undefined =>
  input.columns.some((column) => column.name === name) ? { input, name: name as string } : undefined;

/** A value that is one column, at most in another type. */
function copied(value: Expression | undefined): string | undefined {
  if (value?.kind === "call" && value.operation === "cast") return copied(value.args[0]);
  return value?.kind === "column" ? value.name : undefined;
}

const LEAF = {
  rows: "other",
  isCostly: false,
  mapInputs: (step: Plan): Plan => step,
  expressions: (): Expression[] => [],
  sourceOf: (): undefined => undefined,
  carrying: (): undefined => undefined,
} as const;

/** For a step with one input, whose columns it keeps. */
const UNARY = {
  mapInputs: (step: Unary, change: (input: Plan) => Plan): Plan => ({ ...step, input: change(step.input) }),
  sourceOf: ({ input }: Unary, name: string): InputColumn | undefined => columnOf(input, name),
  carrying: (step: Unary, [input]: readonly (Plan | undefined)[], column: Column): Plan | undefined =>
    input && { ...step, input, columns: [...step.columns, column] },
};

const STEP_TRAITS: { readonly [Kind in StepKind]: StepTraits<Kind> } = {
  scan: LEAF,
  table: LEAF,
  values: LEAF,
  project: {
    ...UNARY,
    rows: "same",
    isCostly: false,
    expressions: ({ values }) => values.map(({ value }) => value),
    sourceOf: ({ input, values }, name) => columnOf(input, copied(values.find((each) => each.name === name)?.value)),
    carrying: ({ values }, [input], column) => input && project(input, [...values, kept(column)]),
  },
  filter: { ...UNARY, rows: "other", isCostly: false, expressions: ({ condition }) => [condition] },
  sort: { ...UNARY, rows: "reordered", isCostly: true, expressions: ({ keys }) => keys.map(({ value }) => value) },
  limit: { ...UNARY, rows: "other", isCostly: false, expressions: () => [] },
  repeat: { ...UNARY, rows: "other", isCostly: true, expressions: ({ times }) => [times] },
  unnest: {
    ...UNARY,
    rows: "other",
    isCostly: true,
    expressions: ({ lists }) => lists.map(ref),
    sourceOf: ({ input, lists }, name) =>
      lists.some((list) => list.name === name) ? undefined : columnOf(input, name),
  },
  window: {
    ...UNARY,
    rows: "same",
    isCostly: true,
    expressions: ({ partitionBy, orderBy, calls }) => [
      ...partitionBy,
      ...orderBy.map(({ value }) => value),
      ...calls.flatMap(({ call }) => callExpressions(call)),
    ],
    carrying: (step, [input]) => input && window(input, step, step.calls),
  },
  recurrence: {
    ...UNARY,
    rows: "same",
    isCostly: true,
    expressions: ({ partitionBy, orderBy, neighbours, formulas }) => [
      ...partitionBy,
      ...orderBy.map(({ value }) => value),
      ...neighbours.flatMap(({ call }) => callExpressions(call)),
      ...formulas.flatMap(({ start, value }) => [start, value]),
    ],
    carrying: (step, [input]) => input && recurrence(input, step, step.formulas, step.neighbours),
  },
  aggregate: {
    ...UNARY,
    rows: "other",
    isCostly: true,
    expressions: ({ groupBy, aggregates }) => [
      ...groupBy,
      ...aggregates.flatMap(({ aggregate }) => [aggregate.value, aggregate.with, aggregate.where]),
    ],
    sourceOf({ input, groupBy, aggregates }, name) {
      const found = aggregates.find((each) => each.name === name)?.aggregate;
      const key = found?.function === "first" ? copied(found.value) : undefined;
      return key && groupBy.flatMap(columnsUsed).includes(key) ? columnOf(input, key) : undefined;
    },
    carrying: () => undefined,
  },
  join: {
    rows: "other",
    isCostly: true,
    mapInputs: (step, change) => ({ ...step, left: change(step.left), right: change(step.right) }),
    expressions: ({ on, condition, asOf }) => [
      ...[...on, asOf].flatMap((pair) => [pair?.left, pair?.right]),
      condition,
    ],
    sourceOf: ({ left, right }, name) => columnOf(left, name) ?? columnOf(right, name),
    carrying(step, [left, right]) {
      if (left && step.how !== "right" && step.how !== "full") return join(left, step.right, step);
      return right && (step.how === "inner" || step.how === "right") ? join(step.left, right, step) : undefined;
    },
  },
  union: {
    rows: "other",
    isCostly: true,
    mapInputs: (step, change) => ({ ...step, parts: step.parts.map((part) => change(part)) }),
    expressions: () => [],
    // A part that lacks the column fills it with a constant.
    sourceOf: ({ parts }, name) =>
      columnOf(parts.find((part) => sourceColumnOf(part, name)) ?? (parts[0] as Plan), name),
    carrying: (_, parts) => (parts.every((part) => part !== undefined) ? union(parts) : undefined),
  },
  tally: { ...LEAF, isCostly: true, mapInputs: UNARY.mapInputs, expressions: ({ parent, child }) => [parent, child] },
  walk: {
    ...LEAF,
    isCostly: true,
    mapInputs: (step, change) => ({ ...step, start: change(step.start), links: change(step.links) }),
    expressions: ({ on, condition, next }) => [on.left, on.right, condition, ...next.map(({ value }) => value)],
  },
};

export const traitsOf = <Kind extends StepKind>({ kind }: Step<Kind>): StepTraits<Kind> => STEP_TRAITS[kind];

/** The same step over other inputs. */
export const mapInputs = (step: Plan, change: (input: Plan) => Plan): Plan => traitsOf(step).mapInputs(step, change);

export function stepInputs(step: Plan): Plan[] {
  const inputs: Plan[] = [];
  mapInputs(step, (input) => (inputs.push(input), input));
  return inputs;
}

export const stepExpressions = (step: Plan): Expression[] =>
  traitsOf(step)
    .expressions(step)
    .filter((value) => value !== undefined);

export const sourceColumnOf = (step: Plan, name: string): InputColumn | undefined =>
  traitsOf(step).sourceOf(step, name);
