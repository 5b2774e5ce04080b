// A plan is plain data. Every step's rows have a defined order: its input's, unless the step says otherwise.
import type { Cell, Column } from "../../schemas/column.ts";
import { type Expression, kept, type NamedExpression, type OrderKey, ref } from "./expressions.ts";
import { freeName, namesOf } from "./types.ts";
import { callType, type NamedCall, type WindowCall } from "./windows.ts";

/** Rows that tie on every key keep their input order. */
export interface WindowSpec {
  readonly partitionBy: readonly Expression[];
  readonly orderBy: readonly OrderKey[];
}

interface Steps {
  scan: { table: string };
  values: { rows: readonly (readonly Cell[])[] };
  project: { input: Plan; values: readonly NamedExpression[] };
  filter: { input: Plan; condition: Expression };
  sort: { input: Plan; keys: readonly OrderKey[] };
  limit: { input: Plan; count: number; offset: number };
  window: { input: Plan; calls: readonly NamedCall[] } & WindowSpec;
}

export type StepKind = keyof Steps;
export type Step<Kind extends StepKind> = { readonly kind: Kind; readonly columns: readonly Column[] } & Readonly<
  Steps[Kind]
>;
export type Plan = { [Kind in StepKind]: Step<Kind> }[StepKind];

/** Rows that the engine has loaded or stored under this name. */
export function scan(table: string, columns: readonly Column[]): Plan {
  return { kind: "scan", columns, table };
}

export function values(columns: readonly Column[], rows: readonly (readonly Cell[])[]): Plan {
  return { kind: "values", columns, rows };
}

export function project(input: Plan, values: readonly NamedExpression[]): Plan {
  return { kind: "project", columns: values.map(({ name, value }) => ({ name, type: value.type })), input, values };
}

export function keep(input: Plan, columns: readonly Column[]): Plan {
  return project(input, columns.map(kept));
}

/** Keeps the rows for which the condition is true. */
export function filter(input: Plan, condition: Expression): Plan {
  return { kind: "filter", columns: input.columns, input, condition };
}

/** A stable sort. */
export function sort(input: Plan, keys: readonly OrderKey[]): Plan {
  return keys.length ? { kind: "sort", columns: input.columns, input, keys } : input;
}

export function limit(input: Plan, count: number, offset = 0): Plan {
  return { kind: "limit", columns: input.columns, input, count, offset };
}

/** Adds a column for each call. */
export function window(input: Plan, { partitionBy, orderBy }: WindowSpec, calls: readonly NamedCall[]): Plan {
  const added = calls.map(({ name, call }) => ({ name, type: callType(call) }));
  return { kind: "window", columns: [...input.columns, ...added], input, partitionBy, orderBy, calls };
}

/** Adds working columns, under names that clash with nothing, and gives a reference to each. */
export function withWindows<const Calls extends readonly WindowCall[]>(
  input: Plan,
  spec: WindowSpec,
  calls: Calls,
): [Plan, { [Index in keyof Calls]: Expression }] {
  const taken = namesOf(input.columns);
  const named = calls.map((call) => {
    const name = freeName("_work", taken);
    taken.push(name);
    return { name, call };
  });
  const plan = window(input, spec, named);
  return [plan, plan.columns.slice(input.columns.length).map(ref) as { [Index in keyof Calls]: Expression }];
}

const INPUT_KEYS = ["input"] as const;

/** The same step over other inputs. */
export function mapInputs(plan: Plan, change: (input: Plan) => unknown): object {
  const fields: Record<string, unknown> = { ...plan };
  for (const key of INPUT_KEYS) if (key in fields) fields[key] = change(fields[key] as Plan);
  return fields;
}

/** Every step once, each after its inputs. */
export function stepsOf(plan: Plan): Plan[] {
  const steps = new Set<Plan>();
  const visit = (step: Plan): void => {
    if (steps.has(step)) return;
    mapInputs(step, visit);
    steps.add(step);
  };
  visit(plan);
  return [...steps];
}
