import * as terms from "./formula.grammar.terms";

const RESERVED = ["and", "or", "not", "null", "true", "false", "case", "when", "then", "else", "cast", "try_cast"];
const CONTEXTUAL = ["is", "distinct", "from", "in", "between", "like", "end", "as"];

export const KEYWORDS: readonly string[] = [...RESERVED, ...CONTEXTUAL];

/** Stands for each listed column in a formula for several. In any other, and in brackets, it is a column's name. */
export const THIS = "this";

function specializer(words: readonly string[]): (word: string) => number {
  const known = Object.entries(terms).map(([name, term]) => [name.toLowerCase(), term] as const);
  const byWord = new Map(known.filter(([name]) => words.includes(name)));
  return (word) => byWord.get(word.toLowerCase()) ?? -1;
}

export const reserved = specializer(RESERVED);
export const contextual = specializer(CONTEXTUAL);
