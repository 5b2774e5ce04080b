// Java's SimpleDateFormat patterns, in the codes of `parse_date` and `format_date`.
import { spellText } from "../../../engine/formula/spelling.ts";
import { quote } from "../../../engine/words.ts";
import { refuse } from "../builder.ts";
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

export const readingFormat = (mask = USUAL_MASK): string =>
  partsOf(mask)
    .map((part) => READ_ONLY[part.charAt(0)] ?? codeOf(part, mask))
    .join("");

export function dateText({ formula, format: { mask = USUAL_MASK } = {} }: Value): string {
  const pieces = mask.split(/(S{3,})(?=(?:[^']*'[^']*')*[^']*$)/).filter(Boolean);
  const written = pieces.map((piece) => {
    if (/^S+$/.test(piece)) return `left(format_date(${formula}, '%f000'), ${piece.length})`;
    const codes = partsOf(piece)
      .map((part) => codeOf(part, mask))
      .join("");
    return codes.includes("%") ? `format_date(${formula}, ${spellText(codes)})` : spellText(codes);
  });
  return written.join(" || ");
}
