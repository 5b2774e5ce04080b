// What the engines share of `proper`, `unaccent` and `similarity`. Characters are listed by their ranges, since each
// engine has its own names for their classes, and its own version of Unicode.
import { NUMBER, TEXT } from "../plan/type-rules.ts";
import type { Dialect } from "./dialect.ts";
import { operationSql, type OperationSql, repeating } from "./operations.ts";
import { cast, textLiteral } from "./syntax.ts";

/** Spaces, punctuation, symbols and emoji. */
const BETWEEN_WORDS = [
  "\\x01-/:-@\\[-`{-\u00a9\u00ab-\u00b4\u00b6-\u00b9\u00bb-\u00bf\u00d7\u00f7",
  "\u2000-\u20cf\u2190-\u2bff\u2e00-\u2e7f\u3000-\u3004\u3008-\u3020\uff01-\uff0f\u{1f000}-\u{1faff}",
].join("");
const [LETTER, GAP] = [`[^${BETWEEN_WORDS}]`, `[${BETWEEN_WORDS}]`];

/**
 * Its matches cover the text, and each is a word with what follows it. One or two letters after an apostrophe belong to
 * the word before, as in Macy's and We'll, and more are a word of their own, as in O'Neil.
 */
export const WORD_PATTERN = textLiteral(`${LETTER}+(?:['’]${LETTER}{1,2}(?:${GAP}+|$)|${GAP}*)|${GAP}+`);

export function capitalisedSql(word: string, dialect: Dialect): string {
  const cased = (how: "upper" | "lower", sql: string): string => operationSql(dialect, how, TEXT, { sql, type: TEXT });
  return `${cased("upper", `substr(${word}, 1, 1)`)} || ${cased("lower", `substr(${word}, 2)`)}`;
}

/** Latin and Greek. In other scripts a mark is a vowel, or makes another letter. */
export const TAKES_ACCENTS = "A-Za-z\u00a8\u00c0-\u02af\u0370-\u03ff\u1e00-\u1fff";
export const ACCENTS = "\u0300-\u036f";
/** In decomposed text. Its group is the letter. */
export const ACCENTED_PATTERN = textLiteral(`([${TAKES_ACCENTS}])[${ACCENTS}]+`);

/** Unicode does not part these letters from their strokes. */
export const withoutStrokes = (text: string): string => `translate(${text}, 'ØøŁłĐđĦħŦŧı', 'OoLlDdHhTti')`;

/** `edits` gives the Levenshtein distance in characters, and may repeat its arguments. One division rounds only once. */
export const similarityBy = (edits: (a: string, b: string) => string): OperationSql =>
  repeating((a, b) => {
    const longer = `greatest(length(${a}), length(${b}), 1)`;
    return `(${cast(`${longer} - ${edits(a, b)}`, NUMBER)} / ${longer})`;
  }, 2);

/**
 * One cell of the table of edits, which is filled a diagonal at a time, since no cell of a diagonal needs another. On
 * diagonal `step`, item `place + 1` holds the edits between `place` letters of `a` and `step - place` letters of `b`.
 */
export const editsCell = (a: string, b: string, last: string, beforeLast: string): string =>
  `CASE WHEN place = 0 THEN step WHEN place >= step THEN place ELSE least(${last}[place] + 1, ${last}[place + 1] + 1, ${beforeLast}[place] + CASE WHEN ${a}[place] = ${b}[step - place] THEN 0 ELSE 1 END) END`;
