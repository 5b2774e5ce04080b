// What the form makes of a column's first values.
import { RE2JS } from "re2js";
import type { Column } from "../../schemas/column-types.ts";
import { freeName, namesOf } from "../../engine/plan/column-names.ts";
import type { Separator } from "./parts.ts";

/** The likeliest first: a value that has both a semicolon and a space is a list of phrases. */
export const SEPARATORS = new Map([
  ["\n", "Line break"],
  ["\t", "Tab"],
  ["|", "Bar |"],
  [";", "Semicolon ;"],
  [",", "Comma ,"],
  ["/", "Slash /"],
  [" - ", "Dash between spaces"],
  [" ", "Space"],
  ["-", "Hyphen -"],
]);
/** From here on they are common inside a part, so half the values must have one. */
const FIRST_WEAK = "/";
const MOST_NAMES = 12;

export function suggestedSeparator(values: readonly string[]): string | undefined {
  const candidates = [...SEPARATORS.keys()];
  const having = (separator: string): number => values.filter((value) => value.trim().includes(separator)).length;
  const strong = candidates.slice(0, candidates.indexOf(FIRST_WEAK));
  const most = Math.max(...strong.map(having));
  if (most > 0 && most * 10 >= values.length) return strong.find((each) => having(each) * 2 > most);
  const usual = candidates.find((each) => having(each) > 0 && having(each) * 2 >= values.length);
  return usual ?? strong.find((each) => having(each) > 0);
}

/** As a run cuts it. An empty part stands for null. */
export function cut(value: string, { text, isPattern }: Separator, most = Infinity): string[] {
  const matcher = RE2JS.compile(isPattern ? text : RE2JS.quote(text)).matcher(value);
  const parts = [];
  let start = 0;
  for (; parts.length < most - 1 && matcher.find(); start = matcher.end())
    parts.push(value.slice(start, matcher.start()));
  return [...parts, value.slice(start)].map((part) => part.trim());
}

export function nextName(column: string, names: readonly string[], columns: readonly Column[]): string {
  return freeName(`${column}_${names.length + 1}`, [...namesOf(columns), ...names]);
}

/** A name for each part of the value that has the most, and at least two. */
export function suggestedNames(column: string, counts: readonly number[], columns: readonly Column[]): string[] {
  const names: string[] = [];
  while (names.length < Math.min(MOST_NAMES, Math.max(2, ...counts))) names.push(nextName(column, names, columns));
  return names;
}
