// Finds the words that are one typing slip apart.
import { SYLLABIC } from "./spelling.ts";

/** The first two seldom turn one real word into another, and the last often does. */
export type Slip = "swapped" | "doubled" | "dropped" | "replaced";

export interface NearWord {
  readonly word: string;
  readonly slip: Slip;
}

const SHORTEST_WORD = 2;
/** The index grows with the square of a word's length. */
const LONGEST_WORD = 40;
/** Where more words than this differ in one place, they are compared only with the most used of them. */
const LARGEST_BUCKET = 30;
const ROMAN_NUMERAL = /^x{0,3}(ix|iv|v?i{0,3})$/;

export function slipBetween(a: string, b: string): Slip | undefined {
  const [long, short] = a.length < b.length ? [b, a] : [a, b];
  let at = 0;
  while (at < short.length && long[at] === short[at]) at++;
  if (long.length > short.length) {
    if (long.slice(at + 1) !== short.slice(at)) return undefined;
    return long[at] === long[at - 1] ? "doubled" : "dropped";
  }
  if (at === long.length) return undefined;
  if (long.slice(at + 1) === short.slice(at + 1)) return "replaced";
  const isSwap = long[at] === short[at + 1] && long[at + 1] === short[at] && long.slice(at + 2) === short.slice(at + 2);
  return isSwap ? "swapped" : undefined;
}

/** Another ideograph is another word, as 南京 is beside 北京. */
const isPossible = (slip: Slip, a: string, b: string): boolean =>
  slip === "swapped" || slip === "doubled" || !SYLLABIC.test(a + b);

/**
 * Two words that are a slip apart become equal when at most one letter is taken from each. So only the words that share
 * such a remainder are compared, however many of them begin or end alike. `uses` counts the names that have each word.
 */
export function nearWords(uses: ReadonlyMap<string, number>): Map<string, NearWord[]> {
  const buckets = new Map<string, string[]>();
  const near = new Map<string, NearWord[]>();
  const link = (from: string, word: string, slip: Slip): void => {
    const known = near.get(from);
    if (!known) near.set(from, [{ word, slip }]);
    else if (!known.some((each) => each.word === word)) known.push({ word, slip });
  };
  for (const word of uses.keys()) {
    if (word.length < SHORTEST_WORD || word.length > LONGEST_WORD || ROMAN_NUMERAL.test(word)) continue;
    for (let at = 0; at <= word.length; at++) {
      if (word[at] === word[at - 1]) continue;
      const remainder = word.slice(0, at) + word.slice(at + 1);
      const bucket = buckets.get(remainder);
      if (bucket) bucket.push(word);
      else buckets.set(remainder, [word]);
    }
  }
  for (const bucket of buckets.values()) {
    if (bucket.length === 1) continue;
    const isLarge = bucket.length > LARGEST_BUCKET;
    if (isLarge) bucket.sort((a, b) => (uses.get(b) ?? 0) - (uses.get(a) ?? 0));
    for (const [index, a] of bucket.slice(0, isLarge ? 1 : -1).entries())
      for (const b of bucket.slice(index + 1)) {
        const slip = slipBetween(a, b);
        if (!slip || !isPossible(slip, a, b)) continue;
        link(a, b, slip);
        link(b, a, slip);
      }
  }
  return near;
}
