// Takes the closest pairs first, without listing pairs: the closest free pair is always of neighbours in time.
import TinyQueue from "tinyqueue";
import type { AsOfSpec } from "../../../plan/steps.ts";
import type { RowPair } from "./reading.ts";

/** All of one join's are of one kind: exact values are counted in their last place. */
export type Time = number | bigint;

export interface TimedRow {
  /** Its number in its input. */
  readonly row: number;
  readonly isLeft: boolean;
  readonly time: Time;
  /** For a left row whose reach is in months, the ends of that. */
  readonly earliest?: Time;
  readonly latest?: Time;
}

/** Two neighbours, by their places among the key's rows. */
interface Candidate {
  readonly distance: Time;
  readonly left: number;
  readonly right: number;
  readonly chain: Chain;
}

const NONE = -1;

/** The rows that may still pair in one direction, linked so that a left row stands just before the right row it would take. */
class Chain {
  readonly next: Int32Array;
  readonly previous: Int32Array;

  constructor(readonly places: readonly number[]) {
    this.next = new Int32Array(places.length);
    this.previous = new Int32Array(places.length);
    places.forEach((place, index) => {
      this.previous[place] = places[index - 1] ?? NONE;
      this.next[place] = places[index + 1] ?? NONE;
    });
  }

  /** Gives the row that had stood before it, which has a new neighbour. */
  remove(place: number): number {
    const [before = NONE, after = NONE] = [this.previous[place], this.next[place]];
    if (before !== NONE) this.next[before] = after;
    if (after !== NONE) this.previous[after] = before;
    this.previous[place] = this.next[place] = NONE;
    return before;
  }
}

/** The places of the rows, from the latest time to the earliest. Those with one time stay in their order. */
function latestFirst(rows: readonly TimedRow[]): number[] {
  const places: number[] = [];
  for (let end = rows.length, start = end - 1; start >= 0; start--) {
    if (rows[start - 1]?.time === rows[start]?.time) continue;
    for (let place = start; place < end; place++) places.push(place);
    end = start;
  }
  return places;
}

/**
 * `rows` are one key's, by time. Those with one time are its left rows from last to first, then its right rows from first
 * to last, so that the first of each side is the one that has a neighbour on the other.
 */
export function* closestPairs(
  rows: readonly TimedRow[],
  direction: AsOfSpec["direction"],
  furthest: Time = Infinity,
): Generator<RowPair> {
  const at = (place: number): TimedRow => rows[place] as TimedRow;
  const chains = [
    ...(direction === "backward" ? [] : [new Chain(rows.map((_, place) => place))]),
    ...(direction === "forward" ? [] : [new Chain(latestFirst(rows))]),
  ];
  const heap = new TinyQueue<Candidate>([], (a, b) => {
    if (a.distance !== b.distance) return a.distance < b.distance ? -1 : 1;
    return at(a.left).row - at(b.left).row || at(a.right).row - at(b.right).row;
  });

  function offer(chain: Chain, left: number): void {
    const right = chain.next[left] ?? NONE;
    if (right === NONE || !at(left).isLeft || at(right).isLeft) return;
    const gap: Time = (at(left).time as number) - (at(right).time as number);
    const distance = gap < 0 ? -gap : gap;
    if (distance <= furthest) heap.push({ distance, left, right, chain });
  }

  for (const chain of chains) for (const place of chain.places) offer(chain, place);
  for (let best = heap.pop(); best; best = heap.pop()) {
    const { left, right, chain } = best;
    if (chain.next[left] !== right) continue;
    const { time } = at(right);
    const { earliest = time, latest = time } = at(left);
    if (time < earliest || time > latest) {
      // It can reach nothing this way, but the left row behind it may.
      offer(chain, chain.remove(left));
      continue;
    }
    yield [at(left).row, at(right).row];
    for (const each of chains) {
      const [first, second] = [each.remove(right), each.remove(left)];
      offer(each, first);
      offer(each, second);
    }
  }
}
