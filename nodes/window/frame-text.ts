import { capitalised, counted, listed } from "../../engine/message-text.ts";
import type { WindowingSettings } from "../shared/windows/windowing.ts";
import type { WholeFrame } from "./frames.ts";

/** The frame in one sentence, with the names of the node's own columns. */
export function frameSentence(frame: WholeFrame, { partitionBy = [], sortBy = [] }: WindowingSettings): string {
  const within = partitionBy.length ? ` with the same ${listed(partitionBy)}` : "";
  const key = listed(sortBy.map(({ column = "…" }) => column));
  const order = { key, within, descending: sortBy[0]?.direction === "desc" };
  const everything = (frame.from === "start" && frame.to === "end") || (frame.unit === "groups" && !key);
  const span = everything ? allRows(frame, within) : spanWords(frame, order);
  return `${capitalised(span)}${frame.excludeCurrent ? ", leaving out this row" : ""}.`;
}

function allRows({ from, to }: WholeFrame, within: string): string {
  const missesOwnTies = (typeof from === "number" && from > 0) || (typeof to === "number" && to < 0);
  return missesOwnTies ? "no rows, because without a sort all rows tie" : `all rows${within}`;
}

interface Order {
  readonly key: string;
  readonly within: string;
  readonly descending: boolean;
}

function spanWords(frame: WholeFrame, order: Order): string {
  const { unit, from, to } = frame;
  const among = order.within && `, among rows${order.within}`;
  const inOrder = unit === "rows" && !order.key ? ", in input order" : "";
  if (unit === "rows" && to === 0 && typeof from === "number" && from < 0)
    return `this row and the ${from === -1 ? "one" : counted(-from, "row")} before it${among}${inOrder}`;
  const [start, end] = [endWords(frame, from, order), endWords(frame, to, order)];
  return `${from === to ? `only ${start}` : `from ${start} through ${end}`}${among}${inOrder}`;
}

function endWords(
  { unit }: WholeFrame,
  end: WholeFrame["from"] | WholeFrame["to"],
  { key, descending }: Order,
): string {
  if (typeof end === "string") return end === "start" ? "the first row" : "the last row";
  const [distance, side] = [Math.abs(end), end < 0 ? "before" : "after"];
  if (unit === "rows") return end === 0 ? "this row" : `the row ${distance} ${side} this one`;
  if (unit === "groups")
    return end === 0
      ? `this row and those that tie with it on ${key}`
      : `the rows ${counted(distance, "step")} of ${key} ${side} this row`;
  // Under a descending sort, earlier in the window is later in time.
  const isLower = end < 0 !== descending;
  if (unit === "values") return `this row's ${key}${end === 0 ? "" : ` ${isLower ? "minus" : "plus"} ${distance}`}`;
  return end === 0 ? `this row's ${unit}` : `${counted(distance, unit)} ${isLower ? "earlier" : "later"}`;
}

/** The frame in a few words, for the canvas. */
export function frameLabel({ unit, from, to }: WholeFrame): string {
  if (from === "start") return to === "end" ? "" : "so far";
  if (to === "end") return "to the end";
  if (unit === "values" || unit === "groups") return "nearby";
  return `over ${counted(to - from + 1, unit === "rows" ? "row" : unit)}`;
}
