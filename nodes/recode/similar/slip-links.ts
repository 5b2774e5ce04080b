// Decides which names are slips of one another. All the names are the evidence for what is a real word.
import { nearWords, type NearWord, type Slip } from "./slips.ts";
import type { Reduced } from "./spelling.ts";

/** The same words and numbers, in any order of the words. */
export interface Name extends Reduced {
  readonly rows: number;
}

interface Link {
  readonly from: Name;
  readonly to: Name;
  /** The word of `from` that differs. */
  readonly word: string;
  readonly near: NearWord;
}

/** The least length of the longer word, and size of the longer name, at which a slip is likelier than another name. */
const LEAST: Record<Slip, { word: number; name: number }> = {
  swapped: { word: 4, name: 5 },
  doubled: { word: 4, name: 5 },
  dropped: { word: 4, name: 6 },
  replaced: { word: 5, name: 6 },
};
/** A shorter word with another first letter is mostly another word: Gambia and Zambia. */
const LEAST_FOR_FIRST_LETTER = 8;
const LEAST_FOR_TWO_SLIPS = 12;
/** Longer values are prose, and are compared only for equality. */
const MOST_WORDS = 12;
/** A word in this many times as many names as its neighbour is the right spelling of it. */
const WORD_DOMINANCE = 10;
const ROW_DOMINANCE = 3;
/** A word in this share of the names, such as "Ltd", is recognised after any slip. */
const STOCK_SHARE = 0.02;
const SMALLEST_CROWD = 100;
const FEW_ROWS = 2;

export const keyOfWords = (words: readonly string[], numbers: string): string =>
  `${words.toSorted().join(" ")}\0${numbers}`;

class Tally<Key> extends Map<Key, number> {
  of(key: Key): number {
    return this.get(key) ?? 0;
  }

  add(key: Key): void {
    this.set(key, this.of(key) + 1);
  }
}

/** The lengths at which there are so many words that many have a neighbour by chance. */
function crowdedLengths(words: Iterable<string>, near: ReadonlyMap<string, readonly NearWord[]>): Set<number> {
  const [all, crowded] = [new Tally<number>(), new Tally<number>()];
  for (const word of words) {
    all.add(word.length);
    if (near.has(word)) crowded.add(word.length);
  }
  return new Set([...all.keys()].filter((length) => crowded.of(length) > Math.max(SMALLEST_CROWD, all.of(length) / 3)));
}

export interface SlipLinks {
  readonly pairs: readonly (readonly [Name, Name])[];
  /** In how many names its rarest word is. A slip makes a rare word. */
  familiarity(name: Name): number;
}

export function slipLinks(byKey: ReadonlyMap<string, Name>): SlipLinks {
  const names = [...byKey.values()].filter(({ words, isCode }) => !isCode && words.length <= MOST_WORDS);
  const uses = new Tally<string>();
  for (const { words } of names) for (const word of new Set(words)) uses.add(word);
  const near = nearWords(uses);
  // Each pair is looked for from its rarer word, since a word like "Ltd" has many names and hundreds of neighbours.
  const commoner = new Map(
    [...near].map(([word, others]) => [word, others.filter((other) => uses.of(other.word) >= uses.of(word))]),
  );
  const dominates = (word: string, other: string): boolean => uses.of(word) >= WORD_DOMINANCE * uses.of(other);

  const correctionOf = (word: string): string | undefined =>
    commoner.get(word)?.find((other) => dominates(other.word, word))?.word;
  const crowded = crowdedLengths(
    [...uses.keys()].filter((word) => !correctionOf(word)),
    near,
  );

  function linksOf(from: Name, words: readonly string[], except?: number): Link[] {
    return words.flatMap((word, index) =>
      (index === except ? [] : (commoner.get(word) ?? [])).flatMap((other) => {
        const to = byKey.get(keyOfWords(words.with(index, other.word), from.numbers));
        return to && to !== from && !to.isCode ? { from, to, word, near: other } : [];
      }),
    );
  }

  /** Of two slips, one must be beyond doubt. */
  function linksOfTwoSlips(name: Name): Link[] {
    if (name.size < LEAST_FOR_TWO_SLIPS) return [];
    return name.words.flatMap((word, index) => {
      const right = correctionOf(word);
      return right ? linksOf(name, name.words.with(index, right), index) : [];
    });
  }

  /** How many of a word's names have a twin with a near word in its place. */
  const twinned = new Tally<string>();
  const found = names.flatMap((name) => {
    const direct = linksOf(name, name.words);
    const links = direct.length ? direct : linksOfTwoSlips(name);
    for (const word of new Set(links.map((link) => link.word))) twinned.add(word);
    return links;
  });

  function isSlip({ from, to, word, near: { word: other, slip } }: Link): boolean {
    const [length, size] = [Math.max(word.length, other.length), Math.max(from.size, to.size)];
    if (size < LEAST[slip].name) return false;
    // A word that stands in several names of its own is a real one, as Barker is beside Baker.
    if (2 * twinned.of(word) < uses.of(word) && uses.of(word) > 2) return false;
    const [fewer, more] = [Math.min(from.rows, to.rows), Math.max(from.rows, to.rows)];
    const isStray = dominates(other, word) && (from.rows < to.rows || from.rows <= FEW_ROWS || !crowded.has(length));
    if (isStray && uses.of(other) >= STOCK_SHARE * names.length) return true;
    if (length < LEAST[slip].word) return false;
    if (slip === "swapped" || slip === "doubled") return true;
    // In a crowd, it takes a little-used name beside a well-used one.
    if (!isStray && crowded.has(length) && (more < ROW_DOMINANCE * fewer || fewer > FEW_ROWS)) return false;
    if (uses.of(word) > 2 && uses.of(other) < ROW_DOMINANCE * uses.of(word)) return false;
    return word[0] === other[0] || length >= LEAST_FOR_FIRST_LETTER;
  }

  /** Neither is plainly the right one, and they differ by a letter. */
  const isBetweenEquals = ({ from, to, word, near }: Link): boolean =>
    near.slip === "replaced" &&
    !dominates(near.word, word) &&
    Math.max(from.rows, to.rows) < ROW_DOMINANCE * Math.min(from.rows, to.rows);

  // One such pair may be a slip. Several that touch are a series, such as codes.
  const equals = new Map<Name, Set<Name>>();
  for (const { from, to } of found.filter(isBetweenEquals)) {
    equals.set(from, (equals.get(from) ?? new Set<Name>()).add(to));
    equals.set(to, (equals.get(to) ?? new Set<Name>()).add(from));
  }
  const isInSeries = (link: Link): boolean =>
    isBetweenEquals(link) && [link.from, link.to].some((name) => (equals.get(name)?.size ?? 0) > 1);

  return {
    pairs: found.filter((link) => isSlip(link) && !isInSeries(link)).map(({ from, to }) => [from, to]),
    familiarity: ({ words }) => words.reduce((least, word) => Math.min(least, uses.of(word)), names.length),
  };
}
