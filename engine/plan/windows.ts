import type { DataType } from "../../schemas/column-types.ts";
import type { OfKind } from "../../schemas/endpoints.ts";
import type { Expression } from "./expressions.ts";
import { DURATION, INTEGER, isDuration, listOf, NUMBER, withoutCaveat } from "./type-rules.ts";

interface Ends {
  readonly from: "start" | number;
  readonly to: "end" | number;
  readonly excludeCurrent: boolean;
  /** Cuts the frame to the rows that share this value, which must rise and fall with the first sort key. */
  readonly within?: Expression;
}

/** A range counts distance in `along`, which must rise and fall with the window's one sort key. */
export type Frame = Ends &
  ({ readonly unit: "rows" | "groups" } | { readonly unit: "range"; readonly along: Expression });

export const WHOLE_PARTITION: Frame = { unit: "rows", from: "start", to: "end", excludeCurrent: false };
export const ROWS_SO_FAR: Frame = { ...WHOLE_PARTITION, to: 0 };

/** Those that take a second column. */
export type PairedFunction = "weighted_avg" | "correlation" | "covariance" | "slope" | "intercept";

export type AggregateFunction =
  | PairedFunction
  | "sum"
  | "avg"
  | "stddev"
  | "variance"
  | "percentile"
  | "share"
  | "product"
  | "mode"
  | "min"
  | "max"
  | "count"
  | "count_distinct"
  | "only"
  | "collect"
  | "distinct"
  | "first"
  | "last"
  | "nth"
  | "any"
  | "every"
  | "none";

export interface Aggregate {
  readonly function: AggregateFunction;
  readonly value: Expression;
  /** The weights, or x. A row counts only when it has both values. */
  readonly with?: Expression;
  /** `p` of a percentile, `n` of `nth`. */
  readonly parameter?: number;
  readonly ignoreNulls?: boolean;
  readonly where?: Expression;
  readonly minValues?: number;
}

export interface NamedAggregate {
  readonly name: string;
  readonly aggregate: Aggregate;
}

export const RANKING_FUNCTIONS = ["row_number", "rank", "dense_rank", "percent_rank", "cume_dist", "ntile"] as const;
export type RankingFunction = (typeof RANKING_FUNCTIONS)[number];

export interface FramedCall extends Aggregate {
  readonly kind: "framed";
  readonly frame: Frame;
}

export interface RankingCall {
  readonly kind: "ranking";
  readonly function: RankingFunction;
  readonly buckets?: number;
}

export interface OffsetCall {
  readonly kind: "offset";
  readonly value: Expression;
  /** Negative is earlier in window order. */
  readonly offset: number;
  /** Counts the offset as a distance in this, as a range does, rather than in rows. */
  readonly along?: Expression;
  /** That row's `along`, where it may be the highest there can be below what the offset says, as a short month's end is. */
  readonly landing?: Expression;
  readonly ignoreNulls?: boolean;
  /** Stands in when there is no such row. */
  readonly fallback?: Expression;
}

/** An exponential average of the values so far. */
export interface SmoothedCall {
  readonly kind: "smoothed";
  readonly value: Expression;
  /** The share that each new value has in it: above 0, and up to 1. */
  readonly weight: number;
  /** It starts at the plain average of this many values. */
  readonly seedCount: number;
}

/** The row's value or, for a null, the one on the straight line between the nearest values on either side. */
export interface InterpolatedCall {
  readonly kind: "interpolated";
  readonly value: Expression;
  /** Measures distance in this number, which must rise and fall with the one sort key, rather than in rows. */
  readonly along?: Expression;
}

export type WindowCall = FramedCall | RankingCall | OffsetCall | SmoothedCall | InterpolatedCall;

/** The row's own value, or else the nearest on one side of it. */
export const nearestValue = (value: Expression, side: "before" | "after"): FramedCall => ({
  kind: "framed",
  function: side === "before" ? "last" : "first",
  frame: side === "before" ? ROWS_SO_FAR : { ...WHOLE_PARTITION, from: 0 },
  value,
  ignoreNulls: true,
});

export interface NamedCall {
  readonly name: string;
  readonly call: WindowCall;
}

const own = (type: DataType): DataType => type;
const list = (type: DataType): DataType => listOf(withoutCaveat(type));
const average = (type: DataType): DataType => (isDuration(type) ? DURATION : NUMBER);

/** Each function's result type, given its argument's. */
const AGGREGATE_TYPES: Record<AggregateFunction, (argument: DataType) => DataType> = {
  sum: withoutCaveat,
  min: own,
  max: own,
  only: own,
  mode: own,
  first: own,
  last: own,
  nth: own,
  any: own,
  every: own,
  none: own,
  avg: average,
  stddev: () => NUMBER,
  variance: () => NUMBER,
  percentile: average,
  share: () => NUMBER,
  product: () => NUMBER,
  weighted_avg: () => NUMBER,
  correlation: () => NUMBER,
  covariance: () => NUMBER,
  slope: () => NUMBER,
  intercept: () => NUMBER,
  count: () => INTEGER,
  count_distinct: () => INTEGER,
  collect: list,
  distinct: list,
};

export const aggregateType = ({ function: name, value }: Aggregate): DataType => AGGREGATE_TYPES[name](value.type);

/** Whether the result depends on the order of the rows. */
export const isOrdered = ({ function: name }: Aggregate): boolean =>
  ["first", "last", "nth", "collect", "distinct", "mode"].includes(name);

type Change = (value: Expression) => Expression;

interface CallTraits<Call> {
  type(call: Call): DataType;
  mapExpressions(call: Call, change: Change): Call;
  /** Whether the result depends on the order of rows that tie on the sort keys. */
  dependsOnTies(call: Call): boolean;
}

/** A new kind of window call does not compile until it has an entry here. */
const CALL_KINDS: { readonly [Kind in WindowCall["kind"]]: CallTraits<OfKind<WindowCall, Kind>> } = {
  framed: {
    type: aggregateType,
    mapExpressions: (call, change) => ({
      ...call,
      value: change(call.value),
      with: call.with && change(call.with),
      where: call.where && change(call.where),
      frame: {
        ...(call.frame.unit === "range" ? { ...call.frame, along: change(call.frame.along) } : call.frame),
        within: call.frame.within && change(call.frame.within),
      },
    }),
    dependsOnTies: ({ frame, ...aggregate }) =>
      isOrdered(aggregate) || (frame.unit === "rows" && (frame.from !== "start" || frame.to !== "end")),
  },
  ranking: {
    type: (call) => (call.function === "percent_rank" || call.function === "cume_dist" ? NUMBER : INTEGER),
    mapExpressions: (call) => call,
    dependsOnTies: (call) => call.function === "row_number" || call.function === "ntile",
  },
  offset: {
    type: ({ value }) => value.type,
    mapExpressions: (call, change) => ({
      ...call,
      value: change(call.value),
      along: call.along && change(call.along),
      landing: call.landing && change(call.landing),
      fallback: call.fallback && change(call.fallback),
    }),
    dependsOnTies: () => true,
  },
  smoothed: {
    type: () => NUMBER,
    mapExpressions: (call, change) => ({ ...call, value: change(call.value) }),
    dependsOnTies: () => true,
  },
  interpolated: {
    type: () => NUMBER,
    mapExpressions: (call, change) => ({ ...call, value: change(call.value), along: call.along && change(call.along) }),
    dependsOnTies: () => true,
  },
};

const traitsOf = ({ kind }: WindowCall): CallTraits<WindowCall> => CALL_KINDS[kind];

export const callType = (call: WindowCall): DataType => traitsOf(call).type(call);
export const dependsOnTies = (call: WindowCall): boolean => traitsOf(call).dependsOnTies(call);
export const mapCall = (call: WindowCall, change: Change): WindowCall => traitsOf(call).mapExpressions(call, change);

export function callExpressions(call: WindowCall): Expression[] {
  const found: Expression[] = [];
  mapCall(call, (value) => (found.push(value), value));
  return found;
}

/** An aggregate of the row's whole partition. */
export const overAll = (name: FramedCall["function"], value: Expression, where?: Expression): FramedCall => ({
  kind: "framed",
  function: name,
  value,
  frame: WHOLE_PARTITION,
  ...(where && { where }),
});
