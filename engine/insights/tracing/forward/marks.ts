// Carries a mark from some rows to those that they become, by a rule for each kind of step.
import type { Column } from "../../../../schemas/column-types.ts";
import { freeName, namesOf } from "../../../plan/column-names.ts";
import { allOf, anyOf, call, type Expression, isTrue, kept, not, ref, test, TRUE } from "../../../plan/expressions.ts";
import { showsKey } from "../../../plan/group-keys.ts";
import { stepInputs, traitsOf } from "../../../plan/step-traits.ts";
import {
  aggregate,
  filter,
  join,
  type Plan,
  project,
  type Step,
  type StepKind,
  union,
  walk,
} from "../../../plan/steps.ts";

/** A step's inputs with the mark, in order. One that can have no marked row is missing. */
type MarkedInputs = readonly (Plan | undefined)[];
type Rule<Kind extends StepKind> = (step: Step<Kind>, inputs: MarkedInputs, mark: Column) => Plan | undefined;

/** The step's own columns out of `rows`, and then the mark. */
export const withMark = (step: Plan, rows: Plan, { name }: Column, value: Expression): Plan =>
  project(rows, [...step.columns.map(kept), { name, value }]);

const unmarked = (step: Plan, mark: Column): Plan => withMark(step, step, mark, not(TRUE));
const none = (): undefined => undefined;
const carried = (step: Plan, inputs: MarkedInputs, mark: Column): Plan | undefined =>
  traitsOf(step).carrying(step, inputs, mark);

/** The second of two inputs, with its mark under another name than the first's. */
function apart(step: Plan, marked: Plan, mark: Column): [Plan, Expression] {
  const other = { ...mark, name: freeName(`${mark.name}_other`, namesOf(step.columns)) };
  return [withMark(step, marked, other, ref(mark)), ref(other)];
}

/** A row goes into its group unless every value of the group leaves it out. Keys alone list the groups of all rows. */
function countsInGroup(step: Step<"aggregate">): Expression | undefined {
  const conditions = step.aggregates
    .filter(({ aggregate }) => !showsKey(step, aggregate))
    .map(({ aggregate }) => aggregate.where);
  return conditions.length && conditions.every((each) => each !== undefined) ? anyOf(conditions) : undefined;
}

const RULES: { readonly [Kind in StepKind]: Rule<Kind> } = {
  scan: none,
  table: none,
  values: none,
  project: carried,
  filter: carried,
  sort: carried,
  limit: carried,
  repeat: carried,
  unnest: carried,
  // A row stays itself, whichever other rows look at it.
  window: carried,
  recurrence: carried,

  aggregate: (step, [input], mark) =>
    input &&
    aggregate(input, step.groupBy, [
      ...step.aggregates,
      { name: mark.name, aggregate: { function: "any", value: ref(mark), where: countsInGroup(step) } },
    ]),

  join(step, [left, right], mark) {
    // These only look at their right rows.
    if (step.how === "semi" || step.how === "anti") return left && join(left, step.right, step);
    if (!left || !right) return join(left ?? step.left, right ?? step.right, step);
    const [rows, other] = apart(step.right, right, mark);
    return withMark(step, join(left, rows, step), mark, anyOf([isTrue(ref(mark)), isTrue(other)]));
  },

  union: ({ parts }, inputs, mark) =>
    union(
      parts.map((part, index) => {
        const marked = inputs[index];
        return marked ? withMark(part, marked, mark, ref(mark)) : unmarked(part, mark);
      }),
    ),

  // A row with both ends is a link, which a walk follows. One with a single end stands for that member.
  tally(step, [input], mark) {
    const { parent, child } = step;
    const member = ref(step.columns[0] as Column);
    const isLone = allOf([ref(mark), anyOf([test("is_null", parent), test("is_null", child)])]);
    const end = call("coalesce", member.type, parent, child);
    const lone = aggregate(
      filter(input as Plan, isLone),
      [end],
      [
        { name: "end", aggregate: { function: "first", value: end } },
        { name: mark.name, aggregate: { function: "any", value: ref(mark) } },
      ],
    );
    const on = [{ left: member, right: ref(lone.columns[0] as Column) }];
    return withMark(step, join(step, lone, { how: "left", on, isLookup: true }), mark, ref(mark));
  },

  walk(step, [start, links], mark) {
    const [rows, other] = apart(step.links, links ?? unmarked(step.links, mark), mark);
    const next = [...step.next, { name: mark.name, value: anyOf([isTrue(ref(mark)), isTrue(other)]) }];
    return walk(start ?? unmarked(step.start, mark), rows, { ...step, next });
  },
};

const ruleOf = <Kind extends StepKind>({ kind }: Step<Kind>): Rule<Kind> => RULES[kind];

/** The step with the mark as one more column, given those of the steps before it. Undefined if no row can have it. */
export function markedStep(step: Plan, markedOf: (input: Plan) => Plan | undefined, mark: Column): Plan | undefined {
  const inputs = stepInputs(step).map(markedOf);
  return inputs.some(Boolean) ? ruleOf(step)(step, inputs, mark) : undefined;
}
