import type { Span } from "../../schemas/problem.ts";
import { quote } from "../message-text.ts";

/** Its message goes on from "At position N, …". */
export class FormulaFault extends Error {
  readonly span: Span;

  constructor(message: string, { from, to }: Span) {
    super(message);
    this.span = { from, to };
  }
}

/** Syntax from other languages, matched against the text at which parsing stopped. */
const SLIPS: readonly (readonly [RegExp, string])[] = [
  [/^'(?:[^']|'')*$/, "this text has no closing quote."],
  [/^\[[^\]]*$/, 'this column name has no closing "]".'],
  [/^"[^"]*"?/, "put text in 'single quotes', and a column's name in [brackets]."],
  [/^[‘’“”]/, "this is a curly quote; type a straight one: '."],
  [/^\$\{[^}]*\}?/, "write a parameter as $name, without braces."],
  [/^&&/, 'write "and" in place of "&&".'],
  [/^&/, 'join text with "||", not "&".'],
  [/^\^/, 'write power(x, y) in place of "^".'],
  [/^::/, 'write cast(x as type) in place of "::".'],
  [/^(and|or)(?=\s*\()/i, 'write "and" and "or" between conditions, as in a > 0 and b > 0.'],
  [/^;/, 'a formula is one expression, and its arguments are parted by ",", not ";".'],
];

function whatIsMissing(text: string): string {
  const bare = text.replace(/'[^']*'|\[[^\]]*\]/g, "x").toLowerCase();
  const count = (pattern: RegExp): number => bare.match(pattern)?.length ?? 0;
  const last = /([-+*/%=<>,(|]+|\b(?:and|or|not|when|then|else|like|between|in|is|as|from))\s*$/.exec(bare)?.[1];
  if (last) return `something must follow ${quote(last)}`;
  if (count(/\(/g) > count(/\)/g)) return 'a ")" is missing';
  return count(/\bcase\b/g) > count(/\bend\b/g) ? '"case" needs its "end"' : "a part is missing";
}

/** Says what is wrong at the place where the parser stopped. */
export function syntaxFault(text: string, stoppedAt: number): FormulaFault {
  const rest = text.slice(stoppedAt).trimStart();
  const from = text.length - rest.length;
  const end = text.trimEnd().length;
  if (!rest) return new FormulaFault(`the formula ends too soon: ${whatIsMissing(text)}.`, { from: end, to: end });
  for (const [pattern, message] of SLIPS) {
    const found = pattern.exec(rest)?.[0];
    if (found) return new FormulaFault(message, { from, to: from + found.length });
  }
  const token = /^('[^']*'|\[[^\]]*\]|[\p{L}\p{N}_.]+|.)/su.exec(rest)?.[0] ?? rest;
  const span = { from, to: from + token.length };
  const before = text.slice(0, from).trimEnd();
  if (token === "=" && before === "") return new FormulaFault('a formula needs no "=" in front.', span);
  if (token === "=" && before.endsWith("=")) return new FormulaFault('compare with one "=", not two.', span);
  if (token === "(" && /\b(null|true|false)$/i.test(before))
    return new FormulaFault("write null, true and false without brackets.", span);
  if (/\bif\b.*\bthen\b.*\bendif\b/is.test(text))
    return new FormulaFault('write "case when … then … else … end" in place of "if … endif".', span);
  const splitsName = /^\p{L}/u.test(token) && /\p{L}$/u.test(before);
  const advice = splitsName ? "; a column's name that has spaces goes in [brackets]" : "";
  return new FormulaFault(`${quote(token)} is not expected here${advice}.`, span);
}
