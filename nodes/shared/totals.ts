// Groups with their total rows, each of which aggregates the original rows again.
import { freeName, namesOf } from "../../engine/plan/column-names.ts";
import { type Expression, kept, literal, TRUE } from "../../engine/plan/expressions.ts";
import { aggregate, type Plan, project, union } from "../../engine/plan/steps.ts";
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
  return project(
    groups,
    groups.columns
      .slice(0, wanted.length)
      .map(kept)
      .toSpliced(level, 0, ...spanned),
  );
}

/** Groups and their totals, one part after another. */
export const withTotals = (parts: readonly Plan[]): Plan => union(parts);
