// Which of a plan's rows are totals of others. That is known from the step that made them, never from their values.
import type { Column } from "../../schemas/column-types.ts";
import { namesOf } from "./column-names.ts";
import { call, columnsUsed, type Expression, kept, literal, ref, test, TRUE, whole } from "./expressions.ts";
import { followedPlan, fromNoRow, tracedAs } from "./provenance.ts";
import { unusedName } from "./row-preserving-chains.ts";
import { sourceColumnOf, stepInputs, traitsOf } from "./step-traits.ts";
import { filter, join, keep, type Plan, project, type Step, union } from "./steps.ts";
import { perStep, stepsOf } from "./traversal.ts";
import { INTEGER } from "./type-rules.ts";

/** The total rows of one level of one node. Columns go by their names in the plan, and are left out if it lacks them. */
export interface TotalKind {
  /** The step that puts them beside the rows that they total. */
  readonly source: Plan;
  /** How many keys they span. */
  readonly spanCount: number;
  /** Those keys, in order. */
  readonly spans: readonly string[];
  /** The column in which they all have a label or their level, and that value. */
  readonly sign?: { readonly name: string; readonly value: Expression };
}

type Kinds = ReadonlyMap<number, TotalKind>;

export interface TotalRows {
  /** The same rows with one more column, `kind`, at the end. */
  readonly marked: Plan;
  /** A total row's number among `kinds`, and null for any other row. */
  readonly kind: Expression;
  readonly kinds: Kinds;
  /** How many keys a row spans: 0 unless it is a total. */
  readonly spanCount: Expression;
}

/** The inputs whose total rows are still totals after the step. A join only looks up its right side. */
function passingInputs(step: Plan): Plan[] {
  if (step.kind === "aggregate" || step.kind === "tally" || step.kind === "walk") return [];
  if (step.kind !== "join") return stepInputs(step);
  // A cross join may as well put a grand total beside every row.
  const isCross = step.how === "inner" && step.on.length === 0 && !step.condition && !step.asOf && !step.oneToOne;
  return isCross ? [] : [step.left];
}

const hasTotals = (step: Plan): step is Step<"union"> => step.kind === "union" && !!step.spans?.flat().length;

/** From the plan alone: a later filter may have left none. */
export const mayHaveTotalRows: (plan: Plan) => boolean = perStep(
  (step) => hasTotals(step) || passingInputs(step).some(mayHaveTotalRows),
);

function kindOf(source: Plan, part: Plan, spans: readonly string[]): TotalKind {
  const constants = part.kind === "project" ? part.values : [];
  const sign = constants.find(({ value }) => value.kind === "literal" && value.value !== null);
  return { source, spanCount: spans.length, spans, sign };
}

/** The kinds of an input, with the names that the step gives to their columns. */
function renamed(kinds: Kinds, step: Plan): Kinds {
  if (step.kind !== "project") return kinds;
  const copies = (name: string | undefined): string[] =>
    namesOf(step.columns).filter((each) => name !== undefined && sourceColumnOf(step, each)?.name === name);
  // A key that is worked out anew in its place, as by trimming it, is still that key.
  const keys = (name: string): string[] => {
    const value = step.values.find((each) => each.name === name)?.value;
    return [...new Set([...(value && columnsUsed(value).includes(name) ? [name] : []), ...copies(name)])];
  };
  return new Map(
    [...kinds].map(([number, { spans, sign, ...kind }]) => {
      const [name] = copies(sign?.name);
      return [number, { ...kind, spans: spans.flatMap(keys), sign: sign && name ? { ...sign, name } : undefined }];
    }),
  );
}

const known = new WeakMap<Plan, TotalRows>();

/** Undefined for a plan that can have none. One plan always gives the same steps. */
export function totalRowsOf(plan: Plan): TotalRows | undefined {
  if (mayHaveTotalRows(plan) && !known.has(plan)) known.set(plan, withMarks(plan));
  return known.get(plan);
}

function withMarks(plan: Plan): TotalRows {
  const column: Column = { name: unusedName(plan, "_total"), type: INTEGER };
  const marking = (rows: Plan, value = literal(null, INTEGER)): Plan =>
    project(rows, [...rows.columns.map(kept), { name: column.name, value }]);
  const done = new Map<Plan, { marked: Plan; kinds: Kinds }>();
  let kindCount = 0;

  function started(step: Step<"union">): { marked: Plan; kinds: Kinds } {
    const kinds = new Map<number, TotalKind>();
    const parts = step.parts.map((part, index) => {
      const spans = step.spans?.[index] ?? [];
      if (spans.length === 0) return marking(part);
      kinds.set(kindCount, kindOf(step, part, spans));
      return marking(part, whole(kindCount++));
    });
    return { marked: union(parts), kinds };
  }

  function carried(step: Plan): Plan {
    const inputs = passingInputs(step).map((input) => {
      const marked = done.get(input)?.marked ?? marking(input);
      // A union's parts must have their columns in one order.
      return step.kind === "union" ? keep(marked, [...input.columns, column]) : marked;
    });
    if (step.kind === "join") return join(inputs[0] as Plan, step.right, step);
    const copy = traitsOf(step).carrying(step, inputs, column) as Plan;
    return followedPlan(step) ? copy : fromNoRow(copy);
  }

  for (const step of stepsOf(plan, (each) => !mayHaveTotalRows(each))) {
    const given = passingInputs(step).flatMap((input) => [...(done.get(input)?.kinds ?? [])]);
    done.set(step, hasTotals(step) ? started(step) : { marked: carried(step), kinds: renamed(new Map(given), step) });
  }

  const { marked, kinds } = done.get(plan) as { marked: Plan; kinds: Kinds };
  const kind = ref(column);
  const counts = [...kinds].flatMap(([number, { spanCount }]) => [
    test("equal", kind, whole(number)),
    whole(spanCount),
  ]);
  return {
    marked: tracedAs(keep(marked, [...plan.columns, column]), () => plan),
    kind,
    kinds,
    spanCount: call("case", INTEGER, ...counts, TRUE, whole(0)),
  };
}

export function withoutTotalRows(plan: Plan): Plan {
  const totals = totalRowsOf(plan);
  return totals ? keep(filter(totals.marked, test("equal", totals.spanCount, whole(0))), plan.columns) : plan;
}
