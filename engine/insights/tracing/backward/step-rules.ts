// How each kind of step is traced. A new kind does not compile until it has an entry here.
import type { Step, StepKind } from "../../../plan/steps.ts";
import type { Demand, TracedColumn, Wanted } from "./demands.ts";
import { aggregateDemands, tallyDemands } from "./groups.ts";
import { recurrenceDemands } from "./recurrences.ts";
import { projected, type Tagged, type Tagger, tagJoin, tagMoved, tagProject, tagUnion } from "./tags.ts";
import { walkDemands } from "./walks.ts";
import { windowDemands } from "./windows.ts";

interface Tagging<Kind extends StepKind> {
  /** The step's rows with tags, from its inputs' rows with theirs. */
  tag(step: Step<Kind>, columns: readonly TracedColumn[], tagger: Tagger): Tagged;
}

interface Demanding<Kind extends StepKind> {
  /** The cells of its inputs that went into some of its own. */
  demands(step: Step<Kind>, wanted: Wanted): Demand[] | Promise<Demand[]>;
}

type StepRule<Kind extends StepKind> = Partial<Tagging<Kind> & Demanding<Kind>>;

const LEAF = { demands: (): Demand[] => [] };

const STEP_RULES: { readonly [Kind in StepKind]: StepRule<Kind> & (Tagging<Kind> | Demanding<Kind>) } = {
  scan: LEAF,
  table: LEAF,
  values: LEAF,
  project: {
    tag: tagProject,
    // Its rows have their input's numbers, so those need no query.
    demands: (step, { columns, rows }) => [
      { input: step.input, rows, operands: columns.flatMap((column) => projected(step, column)) },
    ],
  },
  filter: { tag: tagMoved },
  sort: { tag: tagMoved },
  limit: { tag: tagMoved },
  repeat: { tag: tagMoved },
  unnest: { tag: tagMoved },
  join: { tag: tagJoin },
  union: { tag: tagUnion },
  window: { demands: windowDemands },
  recurrence: { demands: recurrenceDemands },
  aggregate: { demands: aggregateDemands },
  tally: { demands: tallyDemands },
  walk: { demands: walkDemands },
};

export const ruleOf = <Kind extends StepKind>({ kind }: Step<Kind>): StepRule<Kind> => STEP_RULES[kind];
