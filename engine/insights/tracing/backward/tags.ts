// The rules for steps whose every row is made from one row of each input. A run of them is computed once, with tags:
// columns that hold the numbers of the rows that it began with.
import type { Column } from "../../../../schemas/column-types.ts";
import { namesOf } from "../../../plan/column-names.ts";
import { type Expression, kept, literal, ref } from "../../../plan/expressions.ts";
import { tracedColumns } from "../../../plan/provenance.ts";
import { join, type Plan, project, type Step, union } from "../../../plan/steps.ts";
import { type Operand, type TracedColumn, WHOLE_ROW } from "./demands.ts";

export interface StepColumn {
  readonly step: Plan;
  readonly column: TracedColumn;
}

/** One way by which a cell went into a value. */
export interface Link {
  /** The column that it began in. Missing for a constant. */
  readonly to?: StepColumn;
  /** The number of the row there, from the tags; null where the value did not come this way. */
  readonly row: Expression;
  /** The columns that it went through since. */
  readonly through: readonly StepColumn[];
}

export interface Tagged {
  /** The step's rows, with the tags as more columns. */
  readonly rows: Plan;
  readonly tags: readonly Column[];
  linksOf(column: TracedColumn): readonly Link[];
}

export interface Tagger {
  /** An input, with the links of these columns. */
  tagged(input: Plan, columns: readonly TracedColumn[]): Tagged;
  /** The same for values that are computed from an input's rows. `links` has an entry for each. */
  computed(input: Plan, values: readonly (readonly Operand[])[]): Omit<Tagged, "linksOf"> & { links: Link[][] };
}

/** What a column of a projection is made of. */
export function projected({ values }: Step<"project">, column: TracedColumn): Operand[] {
  const value = values.find(({ name }) => name === column)?.value;
  return value ? tracedColumns(value) : [{ column }];
}

export function tagProject(step: Step<"project">, columns: readonly TracedColumn[], tagger: Tagger): Tagged {
  const { rows, tags, links } = tagger.computed(
    step.input,
    columns.map((column) => projected(step, column)),
  );
  return {
    rows: project(rows, [...step.values, ...tags.map(kept)]),
    tags,
    linksOf: (column) => links[columns.indexOf(column)] ?? [],
  };
}

type Moving = Step<"filter"> | Step<"sort"> | Step<"limit"> | Step<"repeat"> | Step<"unnest">;

/** For a step that keeps, orders or repeats rows. A list's item, and its place, come from the list. */
export function tagMoved(step: Moving, columns: readonly TracedColumn[], tagger: Tagger): Tagged {
  const isCounter = (column: TracedColumn): boolean => "counter" in step && column === step.counter;
  const behind = (column: TracedColumn): TracedColumn[] =>
    !isCounter(column) ? [column] : step.kind === "unnest" ? namesOf(step.lists) : [];
  const { rows, tags, linksOf } = tagger.tagged(step.input, columns.flatMap(behind));
  return {
    rows: { ...step, input: rows, columns: [...step.columns, ...tags] },
    tags,
    linksOf: (column) => behind(column).flatMap(linksOf),
  };
}

export function tagJoin(step: Step<"join">, columns: readonly TracedColumn[], tagger: Tagger): Tagged {
  function side(input: Plan, gives: boolean): Tagged {
    const own = columns.filter((column) => column === WHOLE_ROW || namesOf(input.columns).includes(column));
    return tagger.tagged(input, gives ? own : []);
  }
  const [left, right] = [side(step.left, true), side(step.right, step.how !== "semi" && step.how !== "anti")];
  return {
    rows: join(left.rows, right.rows, step),
    tags: [...left.tags, ...right.tags],
    linksOf: (column) => [...left.linksOf(column), ...right.linksOf(column)],
  };
}

export function tagUnion(step: Step<"union">, columns: readonly TracedColumn[], tagger: Tagger): Tagged {
  const parts = step.parts.map((part) => tagger.tagged(part, columns));
  const tags = parts.flatMap((part) => part.tags);
  const filled = ({ rows, tags: own }: Tagged, index: number): Plan =>
    project(rows, [
      ...(step.parts[index]?.columns ?? []).map(kept),
      ...tags.map((tag) => ({ name: tag.name, value: own.includes(tag) ? ref(tag) : literal(null, tag.type) })),
    ]);
  return { rows: union(parts.map(filled)), tags, linksOf: (column) => parts.flatMap((part) => part.linksOf(column)) };
}
