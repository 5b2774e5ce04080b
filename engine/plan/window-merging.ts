// Windows with one partition and order are put in one step, where DuckDB sorts once for them all.
import { freeName, namesOf } from "./column-names.ts";
import { columnsUsed, type Expression, ref, substituted } from "./expressions.ts";
import { mapInputs, stepExpressions, stepInputs } from "./step-traits.ts";
import { type Plan, project, type Step, window } from "./steps.ts";
import { stepsOf } from "./traversal.ts";
import { mapCall } from "./windows.ts";

type Window = Step<"window">;
type Rename = (value: Expression) => Expression;

const specOf = ({ partitionBy, orderBy }: Window): string => JSON.stringify([partitionBy, orderBy]);

const usedBy = (step: Window): string[] => stepExpressions(step).flatMap(columnsUsed);

/** The same rows, with the step's calls moved into an earlier window; undefined when there is none that suits. */
function mergedDown(step: Window, isShared: (plan: Plan) => boolean): Plan | undefined {
  const { input } = step;
  if (isShared(input)) return undefined;
  if (input.kind === "window") {
    const dependsOnIt = usedBy(step).some((name) => namesOf(input.calls).includes(name));
    return specOf(input) === specOf(step) && !dependsOnIt
      ? window(input.input, input, [...input.calls, ...step.calls])
      : undefined;
  }
  if (input.kind !== "project") return undefined;
  const source = (name: string): Expression | undefined => input.values.find((each) => each.name === name)?.value;
  if (!usedBy(step).every((name) => source(name)?.kind === "column")) return undefined;
  const rename: Rename = (value) => substituted(value, source);
  const taken = namesOf(input.input.columns);
  const calls = step.calls.map(({ call }) => ({
    name: taken[taken.push(freeName("_merged", taken)) - 1] as string,
    call: mapCall(call, rename),
  }));
  const spec = {
    partitionBy: step.partitionBy.map(rename),
    orderBy: step.orderBy.map((key) => ({ ...key, value: rename(key.value) })),
  };
  const merged = mergedDown(window(input.input, spec, calls) as Window, isShared);
  const added = merged?.columns
    .slice(-calls.length)
    .map((column, index) => ({ name: step.calls[index]?.name ?? "", value: ref(column) }));
  return merged && added && project(merged, [...input.values, ...added]);
}

export function withMergedWindows(plan: Plan): Plan {
  const steps = stepsOf(plan);
  const uses = new Map<Plan, number>();
  for (const input of steps.flatMap(stepInputs)) uses.set(input, (uses.get(input) ?? 0) + 1);
  const done = new Map<Plan, Plan>();
  const shared = new Set<Plan>();
  for (const step of steps) {
    const rebuilt = mapInputs(step, (input) => done.get(input) ?? input);
    const result = (rebuilt.kind === "window" && mergedDown(rebuilt, (input) => shared.has(input))) || rebuilt;
    done.set(step, result);
    if ((uses.get(step) ?? 0) > 1) shared.add(result);
  }
  return done.get(plan) ?? plan;
}
