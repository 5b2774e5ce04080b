// Groups of spellings as the user is offered them, given what the map already says; and the map with one accepted.
import { TEXT } from "../../../engine/plan/type-rules.ts";
import type { ValueCount } from "../counts.ts";
import { withEntries } from "../map-edits.ts";
import { type Entry, newText } from "../settings.ts";
import { keyOf } from "../value-map.ts";
import { similarGroups } from "./groups.ts";

export interface Member extends ValueCount {
  /** The other text that the map already gives it. */
  readonly becomes?: string;
}

export interface Choice {
  /** The spelling that the others get. */
  readonly keep: string;
  readonly included: readonly string[];
}

export interface Proposal extends Choice {
  readonly members: readonly Member[];
}

/** The map without what JSON or a worker's message would not carry. */
export type Replacements = ReadonlyMap<string, string | null>;

export const replacementsOf = (map: readonly Entry[]): Replacements =>
  new Map(
    map.flatMap(({ from, to }) => {
      const key = keyOf(from, TEXT);
      return key === undefined || to === undefined ? [] : [[key, newText(to)] as const];
    }),
  );

/** The map's own spellings are compared too, so that next month's variant joins the group that was accepted. */
export function proposalsFor(values: readonly ValueCount[], replacements: Replacements): Proposal[] {
  const counts = new Map(values.map(({ value, count }) => [value, count]));
  const results = new Set(replacements.values());
  const weights = new Map(counts);
  for (const [from, to] of replacements) {
    if (to === null) continue;
    weights.set(from, weights.get(from) ?? 0);
    if (to !== from) weights.set(to, (weights.get(to) ?? 0) + (counts.get(from) ?? 0));
  }
  const spellings = [...weights].flatMap(([value, count]) =>
    replacements.get(value) === null ? [] : { value, count },
  );

  return similarGroups(spellings).flatMap((group) => {
    const members = group.map((value): Member => {
      const to = replacements.get(value) ?? value;
      return { value, count: counts.get(value) ?? 0, ...(to !== value && { becomes: to }) };
    });
    const outcomes = members.map(({ value, becomes = value }) => becomes);
    // A spelling that was chosen before goes before a commoner one.
    const keep = outcomes.find((outcome) => results.has(outcome)) ?? outcomes[0] ?? "";
    if (!members.some(({ value, becomes }) => becomes === undefined && value !== keep)) return [];
    const included = members.filter(({ becomes = keep }) => becomes === keep || group.includes(becomes));
    return { members, keep, included: included.map(({ value }) => value) };
  });
}

/**
 * A map is applied once, so an entry that led to one of the spellings must now lead to the kept one. That one gets an
 * entry too, or it would become `otherwise` while its variants did not.
 */
export function accepted(map: readonly Entry[], { keep, included }: Choice): Entry[] {
  const replacements = replacementsOf(map);
  const merged = new Set<string | undefined>(included.filter((value) => (replacements.get(value) ?? value) === value));
  return withEntries(
    map.map((entry) => (merged.has(keyOf(entry.to, TEXT)) ? { ...entry, to: keep } : entry)),
    included.map((value) => [value, keep]),
    TEXT,
  );
}

export const isAccepted = (replacements: Replacements, { keep, included }: Choice): boolean =>
  included.length > 0 && included.every((value) => replacements.get(value) === keep);
