// Java's SimpleDateFormat patterns, in the codes of `parse_date` and `format_date`.
import { quoteText } from "../../../engine/formula/quoting.ts";
import { quote } from "../../../engine/message-text.ts";
import { refuse, type ImportedStep } from "../builder.ts";
import type { Value } from "./stream.ts";

const USUAL_MASK = "yyyy/MM/dd HH:mm:ss.SSS";

const CODES: readonly (readonly [RegExp, string])[] = [
  [/^yy$/, "%y"],
  [/^y+$/, "%Y"],
  [/^M$/, "%-m"],
  [/^MM$/, "%m"],
  [/^MMM$/, "%b"],
  [/^M+$/, "%B"],
  [/^d$/, "%-d"],
  [/^dd$/, "%d"],
  [/^DDD$/, "%j"],
  [/^E{1,3}$/, "%a"],
  [/^E+$/, "%A"],
  [/^u$/, "%u"],
  [/^H$/, "%-H"],
  [/^HH$/, "%H"],
  [/^h$/, "%-I"],
  [/^hh$/, "%I"],
  [/^a+$/, "%p"],
  [/^mm$/, "%M"],
  [/^ss$/, "%S"],
];

const partsOf = (mask: string): string[] => mask.match(/'[^']*'|([a-z])\1*|[^a-z']+/gi) ?? [];

function codeOf(part: string, mask: string): string {
  if (part === "''") return "'";
  if (!/^[a-z]/i.test(part)) return part.replaceAll("'", "").replaceAll("%", "%%");
  return (
    CODES.find(([pattern]) => pattern.test(part))?.[1] ??
    refuse(`Mullion has nothing for ${quote(part)} in the date mask ${quote(mask)}.`)
  );
}

const READ_ONLY: Readonly<Record<string, string>> = { S: "%f", Z: "%z", X: "%z", m: "%M", s: "%S" };

const READ_OTHERWISE: readonly (readonly [RegExp, string])[] = [
  [/(^| )yy( |$)/, "years 00 to 68 are 20xx; Hop takes the century that ends 20 years from today"],
  [/^[^y]*$/, "the year is 1900; in Hop it is 1970"],
  [/^[^a]*h[^a]*$/, "hours run to 23 and 12 is noon; Hop takes 12 for midnight"],
  [/(^| )SS?( |$)/, "the last digits are a fraction of a second; Hop counts them as milliseconds"],
];

export function readingFormat(mask = USUAL_MASK, step?: ImportedStep): string {
  const parts = partsOf(mask);
  const letters = parts.filter((part) => /^[a-z]/i.test(part)).join(" ");
  for (const [pattern, difference] of READ_OTHERWISE)
    if (pattern.test(letters)) step?.differs(`Under the mask ${quote(mask)}, ${difference}.`);
  // Without AM or PM, Java reads "hh" past 12 too.
  const codes: typeof READ_ONLY = letters.includes("a") ? READ_ONLY : { ...READ_ONLY, h: "%H" };
  return parts.map((part) => codes[part.charAt(0)] ?? codeOf(part, mask)).join("");
}

export function dateText({ formula, format: { mask = USUAL_MASK } = {} }: Value): string {
  const pieces = mask.split(/(S{3,})(?=(?:[^']*'[^']*')*[^']*$)/).filter(Boolean);
  const written = pieces.map((piece) => {
    if (/^S+$/.test(piece)) return `left(format_date(${formula}, '%f000'), ${piece.length})`;
    const codes = partsOf(piece)
      .map((part) => codeOf(part, mask))
      .join("");
    return codes.includes("%") ? `format_date(${formula}, ${quoteText(codes)})` : quoteText(codes);
  });
  return written.join(" || ");
}
