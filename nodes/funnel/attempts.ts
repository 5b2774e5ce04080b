// Every attempt at once. The rows that an attempt takes do not depend on the time limit, which only cuts it short.
import type { Column } from "../../schemas/column-types.ts";
import { reachOf } from "../../engine/plan/as-of.ts";
import {
  allOf,
  anyOf,
  ascending,
  type Expression,
  firstOf,
  isPresent,
  isTrue,
  literal,
  not,
  type OrderKey,
  ref,
  test,
  TRUE,
  whole,
} from "../../engine/plan/expressions.ts";
import { followedAs, tracedAs, tracedTo } from "../../engine/plan/provenance.ts";
import {
  filter,
  join,
  keep,
  type Plan,
  project,
  type Reach,
  union,
  withRowNumbers,
  withWindows,
} from "../../engine/plan/steps.ts";
import { INTEGER } from "../../engine/plan/type-rules.ts";
import { type Aggregate, type FramedCall, ROWS_SO_FAR } from "../../engine/plan/windows.ts";
import { measured } from "../shared/hints/evidence.ts";
import { rowsToGroup } from "../shared/input-totals.ts";
import { folded } from "../shared/keys.ts";
import type { FunnelSettings } from "./settings.ts";

export interface Funnel extends Pick<FunnelSettings, "ignoreCase" | "attempt" | "totalRows"> {
  readonly keys: readonly Column[];
  readonly time: Column;
  /** One for each step, and at least one. */
  readonly conditions: readonly Expression[];
  readonly within?: Reach;
}

/** The input's rows, with only what a funnel needs of them. */
export interface Events {
  readonly rows: Plan;
  /** As each row spells them. */
  readonly keys: readonly Expression[];
  /** The row's number in the input. */
  readonly row: Expression;
  readonly time: Expression;
  /** For each step, whether the row meets it. One without a time meets none. */
  readonly meets: readonly Expression[];
}

/** A row for each attempt. */
export interface Attempts extends Pick<Events, "rows" | "keys" | "row"> {
  /** For each step, when the attempt comes to it, even if that is too late. */
  readonly times: readonly Expression[];
  /** How many steps it takes in time. */
  readonly reached: Expression;
}

type Values = Readonly<Record<string, Expression | readonly Expression[]>>;

/** Only these values, under working names, so that no name of the user's can clash and no sort carries more. */
function narrowed<Kept extends Values>(input: Plan, kept: Kept): Kept & { rows: Plan } {
  const values: { name: string; value: Expression }[] = [];
  function keep(name: string, value: Expression): Expression {
    values.push({ name, value });
    return ref({ name, type: value.type });
  }
  const references = Object.entries(kept).map(([name, each]) => [
    name,
    "kind" in each ? keep(name, each) : each.map((value, index) => keep(`${name}${index + 1}`, value)),
  ]);
  return { ...(Object.fromEntries(references) as Kept), rows: project(input, values) };
}

const descending = (value: Expression): OrderKey => ({ ...ascending(value), descending: true });

const partitionOf = ({ keys }: Pick<Events, "keys">, funnel: Funnel): Expression[] =>
  keys.map((key) => folded(key, funnel));

export function eventsOf(input: Plan, funnel: Funnel): Events {
  const [numbered, row] = withRowNumbers(input);
  const time = ref(funnel.time);
  return narrowed(rowsToGroup(numbered, funnel), {
    keys: funnel.keys.map(ref),
    row,
    time,
    meets: funnel.conditions.map((condition) => allOf([isPresent(time), condition])),
  });
}

const powerOfTwoBelow = (count: number): number => (count > 1 ? 2 ** Math.floor(Math.log2(count - 1)) : 0);

/**
 * Goes back from the last step, with a window for each, in which every row takes over the times of the next row that
 * meets that step. A row that starts sooner is never later at any step, so those are the least of all the later rows'.
 * The window runs backwards in time, because a frame that only grows is linear on every engine.
 *
 * The rows of early steps, which are most, join only shortly before they are needed. They do so in batches, at the
 * powers of two, because Trino computes the input again for each batch and allows a query only so many stages.
 */
export function attemptsOf(events: Events, funnel: Funnel): Attempts {
  const { keys, row, time, meets } = events;
  const spec = { partitionBy: partitionOf(events, funnel), orderBy: [descending(time), descending(row)] };
  const upTo = (step: number, rows: Plan, later: readonly Expression[]) =>
    narrowed(rows, { keys, row, time, meets: meets.slice(0, step + 1), later });
  const lastMeeting = (from: number, before: number): Plan =>
    filter(events.rows, allOf([anyOf(meets.slice(from, before)), not(isTrue(anyOf(meets.slice(before))))]));
  const last = meets.length - 1;
  let state = upTo(last, lastMeeting(powerOfTwoBelow(last), meets.length), []);
  for (let step = last; step > 0; step--) {
    const unknown = state.later.map(({ type }) => literal(null, type));
    const rows =
      step < last && Number.isInteger(Math.log2(step))
        ? union([state.rows, upTo(step, lastMeeting(powerOfTwoBelow(step), step), unknown).rows])
        : state.rows;
    const calls = [time, ...state.later].map((value): FramedCall => ({
      kind: "framed",
      function: "min",
      value,
      where: meets[step],
      frame: { ...ROWS_SO_FAR, to: -1 },
    }));
    const [linked, later] = withWindows(rows, spec, calls);
    // The least times are those of the nearest row, which is the one that they come from.
    tracedAs(
      linked,
      () =>
        withWindows(
          rows,
          spec,
          calls.map((each): FramedCall => ({ ...each, function: "last" })),
        )[0],
    );
    state = upTo(step - 1, filter(linked, anyOf(meets.slice(0, step))), later);
  }
  const isInTime = (moment: Expression): Expression =>
    allOf([isPresent(moment), ...reachOf({ left: time, right: moment, direction: "forward", within: funnel.within })]);
  const counts = state.later.map((moment, index) => [isInTime(moment), whole(index + 2)] as const);
  const reached = firstOf(INTEGER, [...counts.toReversed(), [TRUE, whole(1)]]);
  return narrowed(state.rows, { keys, row, times: [time, ...state.later], reached });
}

export const inTimeOrder = ({ times, row }: Attempts): OrderKey[] => [times[0] as Expression, row].map(ascending);

/** Puts first the attempt that is shown. */
export const preference = (attempts: Attempts, { attempt }: Funnel): OrderKey[] => [
  ...(attempt === "first" ? [] : [descending(attempts.reached)]),
  ...inTimeOrder(attempts),
];

/** One for each partition that has any, in no useful order. */
export function shownAttempts(events: Events, funnel: Funnel): Attempts {
  const attempts = attemptsOf(events, funnel);
  const spec = { partitionBy: partitionOf(attempts, funnel), orderBy: preference(attempts, funnel) };
  const [ranked, [rank]] = withWindows(attempts.rows, spec, [{ kind: "ranking", function: "row_number" }]);
  return { ...attempts, rows: filter(ranked, test("equal", rank, whole(1))) };
}

/** Without keys, all the events are one partition and go into its row, not only the one that starts the attempt. */
const fromAll = (shown: Plan, events: Plan): Plan =>
  keep(join(shown, measured(events, [{ function: "count", value: TRUE }]), { how: "inner", on: [] }), shown.columns);

/** For each partition that has an attempt: its keys, the time of each step, and their count. */
export function funnelRows(input: Plan, funnel: Funnel): Plan {
  const events = eventsOf(input, funnel);
  const { rows, keys, times, reached } = shownAttempts(events, funnel);
  const steps = times.map((value, step) => ({ value, when: test("greater", reached, whole(step)) }));
  const taken = steps.map(({ value, when }, step) =>
    tracedTo(
      firstOf(value.type, [[when, value]]),
      times.slice(0, step + 1).map((time) => ({ value: time, when })),
    ),
  );
  const shown = narrowed(rows, { keys, results: [...taken, tracedTo(reached, steps)] });
  if (keys.length === 0) return followedAs(shown.rows, () => fromAll({ ...shown.rows }, events.rows));
  const partitionBy = partitionOf(events, funnel);
  const spellings = keys.map((value): Aggregate => ({ function: "first", value }));
  // A partition has its place and its spelling from its first row, which may meet no step.
  const partitions = measured(events.rows, spellings, partitionBy);
  const blanks = narrowed(partitions, {
    keys: partitions.columns.map(ref),
    results: shown.results.map(({ type }) => literal(null, type)),
  });
  const results = shown.results.map((value): Aggregate => ({ function: "min", value }));
  const groups = measured(union([blanks.rows, shown.rows]), [...spellings, ...results], partitionBy);
  return filter(groups, isPresent(ref(groups.columns.at(-1) as Column)));
}
