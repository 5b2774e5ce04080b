// The words for why a row of a one-to-one Join has its partner, or has none.
import type { Cell, DataType } from "../../schemas/column-types.ts";
import { capitalised, counted, listed, quote } from "../../engine/message-text.ts";
import { MICROSECONDS } from "../../engine/plan/durations.ts";
import { isNumeric } from "../../engine/plan/type-rules.ts";
import type { Matching } from "./matching.ts";

export type Side = "left" | "right";
export const OTHER = { left: "right", right: "left" } as const;

/** From a row's time to that of a row of the other input. */
export interface Gap {
  /** In days between dates, in microseconds between other times, and else in the values themselves. */
  readonly size: string;
  readonly isBefore: boolean;
}

/** The row of the other input that a row would have had first, or else the one that came nearest to matching. */
export interface Rival {
  readonly row: number;
  readonly gap?: Gap;
  readonly obstacle?: "condition" | "direction" | "reach";
  readonly takenBy?: number;
}

export interface Standing {
  readonly side: Side;
  readonly row: number;
  readonly partner?: number;
  readonly gap?: Gap;
  /** How many rows match it, free or not, and how many of those come before its partner in their input. */
  readonly choices: number;
  readonly passed: number;
  /** Missing when no row has its keys. */
  readonly best?: Rival;
  /** Where nothing matches it: its keys, then its time. */
  readonly cells?: readonly Cell[];
}

const UNITS = { day: 24 * MICROSECONDS.hour, hour: MICROSECONDS.hour, minute: MICROSECONDS.minute };

function lengthOf(microseconds: bigint): string {
  let rest = microseconds;
  const parts = Object.entries(UNITS).flatMap(([unit, length]) => {
    const count = Number(rest / BigInt(length));
    rest %= BigInt(length);
    return count ? counted(count, unit) : [];
  });
  const seconds = Number(rest) / MICROSECONDS.second;
  return [...parts, ...(seconds ? [`${seconds} second${seconds === 1 ? "" : "s"}`] : [])].join(" ");
}

function gapText({ size, isBefore }: Gap, type: DataType): string {
  if (isNumeric(type)) return Number(size) ? `${size} ${isBefore ? "lower" : "higher"}` : "with the same value";
  if (size === "0") return type.kind === "date" ? "on the same day" : "at the same time";
  const length = type.kind === "date" ? counted(Number(size), "day") : lengthOf(BigInt(size));
  return `${length} ${isBefore ? "earlier" : "later"}`;
}

const rowName = (side: Side, row: number | undefined): string => `${side} row ${row?.toLocaleString("en")}`;

function rowWithGap(side: Side, row: number, gap: Gap | undefined, { asOf }: Matching): string {
  return rowName(side, row) + (gap && asOf ? ` (${gapText(gap, asOf.type)})` : "");
}

function whyPaired({ side, gap, choices, passed, best }: Standing, matching: Matching): string {
  if (!best?.takenBy) {
    if (choices === 1) return ", its only match";
    return `, the ${gap ? "closest" : "first"} of its ${counted(choices, "match", "matches")}`;
  }
  const [rival, taker] = [rowWithGap(OTHER[side], best.row, best.gap, matching), rowName(side, best.takenBy)];
  if (gap) return `; ${rival} was ${gap.size === best.gap?.size ? "as close" : "closer"}, but ${taker} had taken it`;
  return passed === 1
    ? `; ${rival} comes first, but ${taker} had taken it`
    : `; the ${counted(passed, "match", "matches")} before it were taken, the first, ${rival}, by ${taker}`;
}

export function whyLeft({ side, choices, best, cells = [] }: Standing, matching: Matching): string {
  const { on, asOf, condition } = matching;
  const other = OTHER[side];
  const nearest = best && rowWithGap(other, best.row, best.gap, matching);
  if (best?.takenBy) {
    const taker = rowName(side, best.takenBy);
    if (choices === 1) return `its only match, ${nearest}, was taken by ${taker}`;
    return `its ${counted(choices, "match", "matches")} were taken, the ${asOf ? "closest" : "first"}, ${nearest}, by ${taker}`;
  }
  const lacking = [...on, asOf][cells.indexOf(null)];
  if (lacking) return `its ${quote(lacking[side].name)} is null, which matches nothing`;

  const keys = on.map((pair, index) => {
    const cell = cells[index] as string;
    return `${quote(pair[other].name)} is ${pair.type.kind === "text" ? quote(cell) : cell}`;
  });
  const rows = `${other} row${keys.length ? ` where ${listed(keys)}` : ""}`;
  if (!best) return `there is no ${rows}`;
  if (best.obstacle === "condition" || !asOf) return `no ${rows} meets the condition`;
  const matches = condition ? `${rows}${keys.length ? " and" : " where"} the condition holds` : rows;
  if (!best.gap) return `${quote(asOf[other].name)} is null in every ${matches}`;
  if (best.obstacle === "reach") return `the nearest ${matches} is too far away: ${nearest}`;
  const [before, after] = isNumeric(asOf.type) ? ["lower", "higher"] : ["earlier", "later"];
  return `every ${matches} is ${best.gap.isBefore ? before : after}, and the Join looks only the other way; the nearest is ${nearest}`;
}

export function sentenceFor(standing: Standing, matching: Matching): string {
  const { side, row, partner, gap } = standing;
  const own = capitalised(rowName(side, row));
  return partner
    ? `${own} is paired with ${rowWithGap(OTHER[side], partner, gap, matching)}${whyPaired(standing, matching)}.`
    : `${own} has no partner: ${whyLeft(standing, matching)}.`;
}
