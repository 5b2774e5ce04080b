// Groups near-equal spellings.
import type { ValueCount } from "../counts.ts";
import { keyOfWords, type Name, slipLinks } from "./slip-links.ts";
import { type Reduced, reduced } from "./spelling.ts";

/** With less than this, another order is another code: "A-B" is not "B-A". */
const LEAST_FOR_ORDER = 5;

const ABBREVIATIONS = new Map(
  Object.entries({
    ...{ limited: "ltd", incorporated: "inc", corporation: "corp", company: "co" },
    ...{ brothers: "bros", international: "intl" },
  }),
);

/** Spellings that are equal but for case, accents, punctuation, spacing, word order and abbreviations. */
interface Family {
  members: (ValueCount & { readonly name: Reduced })[];
  rows: number;
  familiarity: number;
  /** Those that are a slip away. */
  readonly neighbours: Set<Family>;
}

function keysOf({ words, numbers, joined, size, isCode }: Reduced): string[] {
  if (size < LEAST_FOR_ORDER || isCode) return [joined];
  const short = words.map((word) => ABBREVIATIONS.get(word) ?? word);
  return [joined, keyOfWords(short, numbers)];
}

/** Each value's family. Two values that share any key are in one. */
function familiesOf(values: Family["members"]): Family[] {
  const parents = values.map((_, index) => index);
  function rootOf(index: number): number {
    while (parents[index] !== index) index = parents[index] = parents[parents[index] ?? 0] ?? 0;
    return index;
  }
  const holders = new Map<string, number>();
  values.forEach(({ name }, index) => {
    for (const key of keysOf(name)) {
      const holder = holders.get(key);
      if (holder === undefined) holders.set(key, index);
      else parents[rootOf(index)] = rootOf(holder);
    }
  });
  const families: Family[] = [];
  return values.map((value, index) => {
    const family = (families[rootOf(index)] ??= { members: [], rows: 0, familiarity: 0, neighbours: new Set() });
    family.members.push(value);
    family.rows += value.count;
    return family;
  });
}

function linkedFamilies(counts: readonly ValueCount[]): Family[] {
  const values = counts.map(({ value, count }) => ({ value, count, name: reduced(value) }));
  const families = [...new Set(familiesOf(values))];
  const names = new Map<string, Name>();
  const owners = new Map<Name, Family>();
  for (const family of families)
    for (const { name } of family.members) {
      const key = keyOfWords(name.words, name.numbers);
      if (names.has(key)) continue;
      const counted = { ...name, rows: family.rows };
      names.set(key, counted);
      owners.set(counted, family);
    }
  const { pairs, familiarity } = slipLinks(names);
  for (const [name, family] of owners) family.familiarity = Math.max(family.familiarity, familiarity(name));
  for (const pair of pairs) {
    const [a, b] = pair.map((name) => owners.get(name));
    if (!a || !b || a === b) continue;
    a.neighbours.add(b);
    b.neighbours.add(a);
  }
  return families;
}

/** Among spellings with equally many rows, one without stray spaces and in mixed case is the likeliest to be kept. */
const untidiness = (text: string): number =>
  2 * Number(/^\s|\s$|\s\s/.test(text)) + Number(text === text.toLowerCase() || text === text.toUpperCase());

/**
 * Groups of two or more, those with the most rows first, each with its commonest spelling first. A group is one family
 * and those that are a slip from that one, so near neighbours never make a chain.
 */
export function similarGroups(counts: readonly ValueCount[]): string[][] {
  const likeliestFirst = linkedFamilies(counts).sort(
    (a, b) => b.rows - a.rows || b.neighbours.size - a.neighbours.size || b.familiarity - a.familiarity,
  );
  const taken = new Set<Family>();
  const groups = likeliestFirst.flatMap((centre) => {
    if (taken.has(centre)) return [];
    const families = [centre, ...centre.neighbours].filter((family) => !taken.has(family));
    for (const family of families) taken.add(family);
    const members = families.flatMap((family) =>
      family.members.toSorted((a, b) => untidiness(a.value) - untidiness(b.value)),
    );
    return members.length > 1 ? { members, rows: families.reduce((sum, { rows }) => sum + rows, 0) } : [];
  });
  return groups
    .sort((a, b) => b.rows - a.rows)
    .map(({ members }) => members.sort((a, b) => b.count - a.count).map(({ value }) => value));
}
