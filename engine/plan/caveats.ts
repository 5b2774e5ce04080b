// Where a plan does something that a column's caveat would make wrong.
import type { Caveat } from "../../schemas/column-types.ts";
import { type Expression, type Operation, subexpressions } from "./expressions.ts";
import { stepExpressions, stepInputs } from "./step-traits.ts";
import type { Plan } from "./steps.ts";
import type { Aggregate, AggregateFunction } from "./windows.ts";

interface Uses {
  /** The values that the output is sorted by. */
  readonly sorted?: readonly Expression[];
  /** The values whose order decides other values. */
  readonly ordered?: readonly Expression[];
  /** The values by which rows are taken to belong together. */
  readonly keys?: readonly Expression[];
}

const ORDERING: readonly Operation[] = [
  "less",
  "less_or_equal",
  "greater",
  "greater_or_equal",
  "between",
  "least",
  "greatest",
];

function ofAggregates(aggregates: readonly Aggregate[]): Uses {
  const taken = (...names: AggregateFunction[]): Expression[] =>
    aggregates.flatMap((each) => (names.includes(each.function) ? each.value : []));
  return { ordered: taken("min", "max"), keys: taken("count_distinct", "distinct", "mode") };
}

function ofStep(step: Plan): Uses[] {
  switch (step.kind) {
    case "sort":
      return [{ sorted: step.keys.map(({ value }) => value) }];
    case "window":
      return [
        { ordered: step.orderBy.map(({ value }) => value), keys: step.partitionBy },
        ofAggregates(step.calls.flatMap(({ call }) => (call.kind === "framed" ? call : []))),
      ];
    case "recurrence":
      return [{ ordered: step.orderBy.map(({ value }) => value), keys: step.partitionBy }];
    case "aggregate":
      return [{ keys: step.groupBy }, ofAggregates(step.aggregates.map(({ aggregate }) => aggregate))];
    case "join":
      return [
        {
          keys: step.on.flatMap(({ left, right }) => [left, right]),
          ordered: step.asOf && [step.asOf.left, step.asOf.right],
        },
      ];
    case "tally":
      return [{ ordered: [step.child], keys: [step.parent, step.child] }];
    case "walk":
      return [{ keys: [step.on.left, step.on.right] }];
    case "scan":
    case "table":
    case "values":
    case "project":
    case "filter":
    case "limit":
    case "union":
    case "repeat":
    case "unnest":
      return [];
  }
}

function ofExpression(value: Expression, isInFormula: (value: Expression) => boolean): Uses {
  if (value.kind !== "call") return {};
  if (ORDERING.includes(value.operation)) return { ordered: value.args };
  // Nodes match keys with it, but in a formula it compares numbers as "=" does.
  return value.operation === "distinct" && !value.args.some(isInFormula) ? { keys: value.args } : {};
}

const caveatsOf = (value: Expression): Caveat[] =>
  value.kind === "call" && value.operation === "fold_case"
    ? value.args.flatMap(caveatsOf)
    : value.type.caveat
      ? [value.type.caveat]
      : [];

/** Stray words spoil an order, and two spellings a key. */
export function caveatsThatMatter(steps: readonly Plan[], isInFormula: (value: Expression) => boolean): Caveat[] {
  if (!steps.some((step) => stepInputs(step).some(({ columns }) => columns.some(({ type }) => type.caveat)))) return [];
  const parts = steps.flatMap(stepExpressions).flatMap(subexpressions);
  const uses = [...steps.flatMap(ofStep), ...parts.map((value) => ofExpression(value, isInFormula))];
  const keys = uses.flatMap((each) => each.keys ?? []);
  // Sorting by a partition's key only brings its rows together.
  const grouping = new Set(keys.map((key) => JSON.stringify(key)));
  const ordered = uses.flatMap(({ sorted = [], ordered = [] }) => [
    ...sorted.filter((key) => !grouping.has(JSON.stringify(key))),
    ...ordered,
  ]);
  return [
    ...ordered.flatMap(caveatsOf).filter(({ kind }) => kind === "strayWords"),
    ...keys.flatMap(caveatsOf).filter(({ kind }) => kind === "twoSpellings"),
  ];
}
