import { withMergedWindows } from "../plan/merging.ts";
import { type Plan, stepsOf } from "../plan/steps.ts";
import { foldName } from "../plan/types.ts";
import { type Input, type Lowered, type Lowering, lowerStep } from "./steps.ts";
import { identifier } from "./syntax.ts";

export interface Query {
  /** The rows in order, with this select list over the plan's columns. */
  select(list: string): string;
  /** The same, in whatever order is quickest. */
  unordered(list: string): string;
  /** The row's place in the result, from 1, for use in a select list. */
  readonly rowNumber: string;
}

interface Naming extends Pick<Lowering, "tables"> {
  readonly names?: ReadonlyMap<Plan, string>;
}

/** Lowers a plan to a chain of CTEs. Each carries a hidden column that holds the row order. */
export function queryOf(given: Plan, { names, tables }: Naming = {}): Query {
  const plan = names ? given : withMergedWindows(given);
  const steps = stepsOf(plan);
  const prefix = hiddenPrefix(steps);
  const order = `${prefix}row`;
  const lowered = new Map<Plan, Lowered & { name: string }>();

  function input(step: Plan): Input {
    const found = lowered.get(step);
    if (!found) throw new Error("A step was lowered before its input.");
    const prepared = new Map<string, string>();
    let from = found.name;
    const prepare = (sql: string): string => {
      const known = prepared.get(sql);
      if (known) return known;
      const name = `${prefix}${prepared.size + 1}`;
      prepared.set(sql, name);
      from = `(SELECT *, ${sql} AS ${name} FROM ${from})`;
      return name;
    };
    const rowNumber = (): string => (found.dense ? order : prepare(`row_number() OVER (ORDER BY ${order})`));
    return { order, dense: found.dense, prepare, rowNumber, from: () => from };
  }

  const nameOf = (step: Plan): string => identifier(names?.get(step) ?? `step${lowered.size + 1}`);
  for (const step of steps) lowered.set(step, { ...lowerStep(step, { order, input, tables }), name: nameOf(step) });
  const chain = [...lowered.values()].map(({ name, sql }) => `${name} AS (${sql})`).join(",\n");
  const result = input(plan);
  return {
    // Values are sorted before they are written out, while they are still small.
    select: (list) =>
      names
        ? `WITH ${chain}\nSELECT ${list} FROM ${result.from()} ORDER BY ${order}`
        : `WITH ${chain}\nSELECT ${list} FROM (FROM ${result.from()} ORDER BY ${order})`,
    unordered: (list) => `WITH ${chain}\nSELECT ${list} FROM ${result.from()}`,
    rowNumber: result.dense ? order : `row_number() OVER (ORDER BY ${order})`,
  };
}

/** A beginning that none of the plan's column names has. */
function hiddenPrefix(steps: readonly Plan[]): string {
  const names = new Set(steps.flatMap(({ columns }) => columns.map(({ name }) => foldName(name))));
  let prefix = "__";
  while ([...names].some((name) => name.startsWith(prefix))) prefix += "_";
  return prefix;
}
