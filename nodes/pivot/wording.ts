// How a traced value of a Pivot came about.
import type { Column } from "../../schemas/column-types.ts";
import type { StepFacts } from "../../engine/graph/node-insights.ts";
import { aggregateSentence, keySentence } from "../../engine/insights/tracing/wording/groups.ts";
import { cellText } from "../../engine/insights/tracing/wording/phrases.ts";
import { namesOf } from "../../engine/plan/column-names.ts";
import { fixedValue, subexpressions } from "../../engine/plan/expressions.ts";
import type { Aggregate, NamedAggregate } from "../../engine/plan/windows.ts";
import type { Layout } from "./crosstab.ts";

interface Pivot {
  readonly source: Column;
  readonly layout: Layout;
  readonly cell: Aggregate;
  readonly cells: readonly NamedAggregate[];
}

/** What the rows under a heading have in common. */
function conditionsOf({ source, layout, cells }: Pivot, column: string): string[] {
  if (column === layout.totalColumn?.name) return [];
  const where = cells.find(({ name }) => name === column)?.aggregate.where;
  if (!where) return [`${source.name} has no column of its own`];
  return [`${source.name} is ${cellText(fixedValue(subexpressions(where).find(({ kind }) => kind === "literal")))}`];
}

export const wordingOf =
  (pivot: Pivot) =>
  (facts: StepFacts): Promise<string> | string => {
    const keys = namesOf(pivot.layout.shownKeys);
    return keys.includes(facts.column)
      ? keySentence({ keys, conditions: [] }, facts)
      : aggregateSentence(pivot.cell, { keys, conditions: conditionsOf(pivot, facts.column) }, facts);
  };
