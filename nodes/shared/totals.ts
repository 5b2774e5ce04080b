// Groups with their total rows, each of which aggregates the original rows again.
import { freeName, namesOf } from "../../engine/plan/column-names.ts";
import { type Expression, kept, literal, TRUE } from "../../engine/plan/expressions.ts";
import { aggregate, type Plan, project, type Step, union } from "../../engine/plan/steps.ts";
import { aggregateType, type NamedAggregate } from "../../engine/plan/windows.ts";

export interface Grouping {
  readonly keys: readonly Expression[];
  /** A column for each key. */
  readonly shownKeys: readonly NamedAggregate[];
  readonly results: readonly NamedAggregate[];
}

/** A row for each group of the first `level` keys. The keys after those are null, or the first of them is `label`. */
export function groupsAt(input: Plan, grouping: Grouping, level: number, label?: Expression): Plan {
  const { keys, shownKeys, results } = grouping;
  if (level === keys.length) return aggregate(input, keys, [...shownKeys, ...results]);
  const wanted = [...shownKeys.slice(0, level), ...results];
  // SQL makes one row of all only when it aggregates something.
  const count = { name: freeName("_work", namesOf(shownKeys)), aggregate: { function: "count", value: TRUE } } as const;
  const groups = aggregate(input, keys.slice(0, level), wanted.length ? wanted : [count]);
  const spanned = shownKeys.slice(level).map(({ name, aggregate }, index) => ({
    name,
    value: (index === 0 && label) || literal(null, aggregateType(aggregate)),
  }));
  const own = groups.columns.slice(0, wanted.length).map(kept);
  return project(groups, own.toSpliced(level, 0, ...spanned));
}

/** The keys that a part of `groupsAt` has set to a constant. */
const spannedIn = (part: Plan): string[] =>
  part.kind === "project" ? namesOf(part.values.filter(({ value }) => value.kind === "literal")) : [];

/** Parts from `groupsAt`, one after another, in a plan that knows which are totals. `extended` may add columns to each. */
export function withTotals(parts: readonly Plan[], extended?: (part: Plan, index: number) => Plan): Plan {
  return { ...(union(extended ? parts.map(extended) : parts) as Step<"union">), spans: parts.map(spannedIn) };
}
