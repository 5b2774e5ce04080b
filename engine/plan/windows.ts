import type { DataType } from "../../schemas/column.ts";
import type { Expression } from "./expressions.ts";
import { INTEGER, listOf, NUMBER } from "./types.ts";

interface Ends {
  readonly from: "start" | number;
  readonly to: "end" | number;
  readonly excludeCurrent: boolean;
}

/** A range counts distance in `along`, which must rise and fall with the window's one sort key. */
export type Frame = Ends &
  ({ readonly unit: "rows" | "groups" } | { readonly unit: "range"; readonly along: Expression });

export const WHOLE_PARTITION: Frame = { unit: "rows", from: "start", to: "end", excludeCurrent: false };
export const ROWS_SO_FAR: Frame = { ...WHOLE_PARTITION, to: 0 };

export type AggregateFunction =
  | "sum"
  | "avg"
  | "stddev"
  | "variance"
  | "percentile"
  | "share"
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
  readonly ignoreNulls?: boolean;
  /** Stands in when there is no such row. */
  readonly fallback?: Expression;
}

export type WindowCall = FramedCall | RankingCall | OffsetCall;

export interface NamedCall {
  readonly name: string;
  readonly call: WindowCall;
}

export function aggregateType({ function: name, value }: Aggregate): DataType {
  switch (name) {
    case "avg":
    case "stddev":
    case "variance":
    case "percentile":
    case "share":
      return NUMBER;
    case "count":
    case "count_distinct":
      return INTEGER;
    case "collect":
    case "distinct":
      return listOf(value.type);
    default:
      return value.type;
  }
}

export function callType(call: WindowCall): DataType {
  if (call.kind === "framed") return aggregateType(call);
  if (call.kind === "offset") return call.value.type;
  return call.function === "percent_rank" || call.function === "cume_dist" ? NUMBER : INTEGER;
}
