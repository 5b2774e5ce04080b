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
  type OrderKey,
  ref,
  test,
  TRUE,
  whole,
} from "../../engine/plan/expressions.ts";
import { filter, type Plan, project, type Reach, withRowNumbers, withWindows } from "../../engine/plan/steps.ts";
import { INTEGER } from "../../engine/plan/type-rules.ts";
import { type FramedCall, ROWS_SO_FAR, WHOLE_PARTITION } from "../../engine/plan/windows.ts";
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

/** A row for each attempt, and each partition's first row, which gives it its place and its spelling. */
export interface Attempts extends Pick<Events, "rows" | "keys" | "row"> {
  /** For each step, when the attempt comes to it, even if that is too late. */
  readonly times: readonly Expression[];
  /** How many steps it takes in time; null on a row that begins no attempt. */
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

export const descending = (value: Expression): OrderKey => ({ ...ascending(value), descending: true });

export const partitionOf = ({ keys }: Pick<Events, "keys">, funnel: Funnel): Expression[] =>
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

/**
 * Goes back from the last step, with a window for each, in which every row takes over the times of the next row that
 * meets that step. A row that starts sooner is never later at any step, so those are the least of all the later rows'.
 * The window runs backwards in time, because a frame that only grows is linear on every engine.
 */
export function attemptsOf(events: Events, funnel: Funnel): Attempts {
  const { keys, row, time, meets } = events;
  const spec = { partitionBy: partitionOf(events, funnel), orderBy: [descending(time), descending(row)] };
  const [placed, [firstRow]] = withWindows(events.rows, spec, [
    { kind: "framed", function: "min", value: row, frame: WHOLE_PARTITION },
  ]);
  let state = { rows: placed, isFirst: test("equal", row, firstRow), later: [] as readonly Expression[] };
  for (let step = meets.length - 1; step > 0; step--) {
    const calls = [time, ...state.later].map((value): FramedCall => ({
      kind: "framed",
      function: "min",
      value,
      where: meets[step],
      frame: { ...ROWS_SO_FAR, to: -1 },
    }));
    const [linked, later] = withWindows(state.rows, spec, calls);
    const earlier = meets.slice(0, step);
    const needed = filter(linked, anyOf([state.isFirst, ...earlier]));
    state = narrowed(needed, { keys, row, time, meets: earlier, isFirst: state.isFirst, later });
  }
  const isInTime = (moment: Expression): Expression =>
    allOf([isPresent(moment), ...reachOf({ left: time, right: moment, direction: "forward", within: funnel.within })]);
  const counts = state.later.map((moment, index) => [isInTime(moment), whole(index + 2)] as const);
  const count = firstOf(INTEGER, [...counts.toReversed(), [TRUE, whole(1)]]);
  return narrowed(state.rows, {
    keys,
    row,
    times: [time, ...state.later],
    reached: firstOf(INTEGER, [[meets[0] as Expression, count]]),
  });
}

/** Puts first the attempt that is shown. Ties keep their input order. */
export function preference({ times, reached }: Attempts, { attempt }: Funnel): OrderKey[] {
  const start = firstOf((times[0] as Expression).type, [[isPresent(reached), times[0] as Expression]]);
  return attempt === "first" ? [ascending(start)] : [descending(reached), ascending(start)];
}

/** A row for each partition that has an attempt: its keys, the time of each step, and their count. */
export function shownAttempts(input: Plan, funnel: Funnel): Plan {
  const attempts = attemptsOf(eventsOf(input, funnel), funnel);
  const { keys, times, reached } = attempts;
  const partitionBy = partitionOf(attempts, funnel);
  const [ranked, [rank]] = withWindows(attempts.rows, { partitionBy, orderBy: preference(attempts, funnel) }, [
    { kind: "ranking", function: "row_number" },
  ]);
  const isShown = test("equal", rank, whole(1));
  const groups = measured(
    ranked,
    [
      ...keys.map((value) => ({ function: "first", value }) as const),
      ...times.map(
        (value, step) =>
          ({ function: "min", value, where: allOf([isShown, test("greater", reached, whole(step))]) }) as const,
      ),
      { function: "min", value: reached, where: isShown },
    ],
    partitionBy,
  );
  return filter(groups, isPresent(ref(groups.columns.at(-1) as Column)));
}
