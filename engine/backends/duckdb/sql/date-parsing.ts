// DuckDB's strptime takes 25 for a year, "epoch" for a date, and week 53 of any year. So the spelling is checked too.
import { textLiteral } from "../../../sql/syntax.ts";
import { matches } from "./from-text.ts";

/** The most digits that each numeric code has. */
const WIDTHS: Record<string, number> = { Y: 4, G: 4, j: 3, y: 2, m: 2, d: 2, V: 2, H: 2, I: 2, M: 2, S: 2, u: 1 };
/** The parts that strptime lets run over into the next year. */
const WITHIN_YEAR: Record<string, string> = { j: "dayofyear", V: "weekofyear" };

const codeOf = (piece = ""): string => /^%-?(.)$/s.exec(piece)?.[1] ?? "";

function piecePattern(piece: string, index: number, pieces: readonly string[]): string {
  const code = codeOf(piece);
  const width = WIDTHS[code];
  if (width) {
    // With nothing between two numbers, only their full widths say where one ends.
    const isPacked = [pieces[index - 1], pieces[index + 1]].some((other) => codeOf(other) in WIDTHS);
    return String.raw`(\d{${width === 4 || (isPacked && !piece.includes("-")) ? width : 1},${width}})`;
  }
  if (code === "f") return String.raw`(\d+)`;
  if (code === "z") return "(.+)";
  if (code && code !== "%") return String.raw`(\pL+)`;
  return /\s/.test(piece) ? String.raw`(\s*)` : `(\\x{${piece.codePointAt(0)?.toString(16)}})`;
}

/** A timestamp, or null unless the text is a real date in this format. The text's SQL is repeated. */
export function parseByFormat(text: string, format: string): string {
  const pieces = format.match(/%-?.|./gsu) ?? [];
  const patterns = pieces.map(piecePattern);
  const parsed = `CAST(try_strptime(${text}, ${textLiteral(format)}) AS TIMESTAMP)`;
  const inYear = pieces.flatMap((piece, index) => {
    const part = WITHIN_YEAR[codeOf(piece)];
    const only = patterns.map((pattern, other) => (other === index ? pattern : pattern.replace("(", "(?:"))).join("");
    return part ? `${part}(${parsed}) = TRY_CAST(regexp_extract(${text}, ${textLiteral(only)}, 1) AS INTEGER)` : [];
  });
  return `CASE WHEN ${[matches(text, patterns.join("")), ...inYear].join(" AND ")} THEN ${parsed} END`;
}
