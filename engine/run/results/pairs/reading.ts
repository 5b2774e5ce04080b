import type { Cell } from "../../../../schemas/column-types.ts";
import type { Plan } from "../../../plan/steps.ts";

/** The numbers of two rows in their inputs, from 1. */
export type RowPair = readonly [left: number, right: number];

/** Each batch must be read to its end before the next is asked for. */
export type PairBatches = AsyncGenerator<Iterable<RowPair>>;

/** A plan's rows, in order, a page at a time. */
export type PageReader = (plan: Plan) => AsyncIterable<readonly Cell[][]>;
