// Whether a function takes in total rows along with the rows that they total, and so counts those twice.
import type { Cell } from "../../schemas/column-types.ts";
import { listed, quote } from "../message-text.ts";
import { anyOf, type Expression, isTrue, not, ref, test, TRUE, whole } from "../plan/expressions.ts";
import { aggregate, filter, type Plan } from "../plan/steps.ts";
import type { TotalRows } from "../plan/total-rows.ts";
import type { Aggregate, AggregateFunction } from "../plan/windows.ts";
import { type CompiledNode, ownSteps } from "./compiled-nodes.ts";

/** These take one row's value, which may well be meant to be the total's. */
const PICKS: readonly AggregateFunction[] = ["first", "last", "nth", "only"];

/** Rows that are worked on together: those with equal keys that meet one of the conditions. */
export interface Meeting {
  readonly keys: readonly Expression[];
  readonly conditions: readonly (Expression | undefined)[];
}

export const conditionsOf = (each: Aggregate): Meeting["conditions"] =>
  PICKS.includes(each.function) ? [] : [each.where];

const measured = (rows: Plan, keys: readonly Expression[], aggregates: readonly Aggregate[]): Plan =>
  aggregate(
    rows,
    keys,
    aggregates.map((aggregate, index) => ({ name: `measure${index}`, aggregate })),
  );

/** A row for `readMixing` if rows of different levels meet, and none otherwise. `passes` is meant to tell the ordinary rows. */
export function mixingOf({ marked, spanCount }: TotalRows, { keys, conditions }: Meeting, passes?: Expression): Plan {
  const isOrdinary = test("equal", spanCount, whole(0));
  const distinct = [...new Map(conditions.map((where) => [JSON.stringify(where), where])).values()];
  const groups = measured(marked, keys, [
    { function: "count", value: TRUE, where: not(isOrdinary) },
    { function: "any", value: isOrdinary },
    { function: "any", value: test("distinct", isOrdinary, passes ?? not(isOrdinary)) },
    ...distinct.flatMap((where): Aggregate[] => [
      { function: "min", value: spanCount, where },
      { function: "max", value: spanCount, where },
    ]),
  ]);
  const columns = groups.columns.map(ref);
  const [count, hasOrdinary, isMisjudged, ...ends] = columns as [Expression, Expression, Expression, ...Expression[]];
  const mixes = distinct.map((_, index) => isTrue(test("less", ...ends.slice(2 * index, 2 * index + 2))));
  const found = measured(
    groups,
    [],
    [
      ...[anyOf(mixes), hasOrdinary, isMisjudged].map((value): Aggregate => ({ function: "any", value })),
      { function: "sum", value: count },
    ],
  );
  return filter(found, found.columns.map(ref)[0] as Expression);
}

interface Mixing {
  readonly hasOrdinary: boolean;
  readonly isMisjudged: boolean;
  readonly totalCount: number;
}

export const readMixing = ([, hasOrdinary, isMisjudged, totalCount]: readonly Cell[]): Mixing => ({
  hasOrdinary: hasOrdinary === "true",
  isMisjudged: isMisjudged === "true",
  totalCount: Number(totalCount),
});

/** The nodes that added the totals, as a message lists them. */
export function makersOf({ kinds }: TotalRows, earlier: readonly CompiledNode[]): string {
  const sources = [...kinds.values()].map(({ source }) => source);
  const makers = earlier.filter((each) => ownSteps(each).some((step) => sources.includes(step)));
  return listed(makers.map(({ id }) => quote(id)));
}

export const countedAgain = (makers: string): string =>
  `This node takes in the total rows from ${makers} along with the rows that they total, so those count more than once`;
