// Finds what separates the cells of delimited text.
import { type Options, parse } from "csv-parse/sync";
import { commonest, type FileRow, HEAD_ROWS, isBlank, isNumber, likelyHeader } from "./layout.ts";

export interface Dialect {
  readonly delimiter: string;
  /** Whether a space follows each separator, as in `a, b`. */
  readonly isSpaced: boolean;
}

/** Of equals, the first: a comma is the likeliest to be part of a value. */
const DELIMITERS = ["\t", ";", "|", ","];

/** Excel's way of naming the separator, on a line of its own. */
export const SEPARATOR_LINE = /^\uFEFF?"?sep=(.)"?\r?$/m;

export const parserOptions = ({ delimiter, isSpaced }: Dialect): Options => ({
  delimiter,
  record_delimiter: ["\r\n", "\n", "\r"],
  bom: true,
  ltrim: isSpaced,
  relax_column_count: true,
  relax_quotes: true,
});

function headOf(text: string, delimiter: string): FileRow[] {
  const options = { ...parserOptions({ delimiter, isSpaced: false }), to: HEAD_ROWS, skip_records_with_error: true };
  return (parse(text, options) as string[][]).map((cells, index) => ({ cells, line: index + 1 }));
}

/** The share of rows that are as wide as the header. */
function evenness(head: readonly FileRow[], headerRow: number | undefined): number {
  const index = headerRow === undefined ? likelyHeader(head) : headerRow - 1;
  const widths = head.slice(Math.max(0, index)).flatMap((row) => (isBlank(row) ? [] : row.cells.length));
  const width = headerRow === 0 ? commonest(widths) : (widths[0] ?? 0);
  return width > 1 ? widths.filter((each) => each === width).length / widths.length + Math.min(width, 1000) / 1e6 : 0;
}

function likelyDelimiter(text: string, usual: string, headerRow: number | undefined): string {
  const scored = DELIMITERS.map((delimiter) => ({ delimiter, score: evenness(headOf(text, delimiter), headerRow) }));
  const most = Math.max(...scored.map(({ score }) => score));
  const best = scored.filter(({ score }) => score > 0 && most - score < 1e-3);
  // Without a header, "1,5;2,5" is even either way; with one, the wider table is the real one.
  const chosen = headerRow === 0 ? best[0] : best.find(({ score }) => score === most);
  if (chosen) return chosen.delimiter;
  // One column of numbers like 1,5 is not two columns.
  const [, ...values] = headOf(text, ";").filter((row) => !isBlank(row));
  const isNumbers = values.every(({ cells }) => cells.length === 1 && isNumber(cells[0] ?? ""));
  return isNumbers && values.some(({ cells }) => cells[0]?.includes(",")) ? ";" : usual;
}

/** `text` is the start of the file. */
export function dialectOf(text: string, given: { delimiter?: string; headerRow?: number }, usual: string): Dialect {
  const named = SEPARATOR_LINE.exec(text);
  const delimiter =
    given.delimiter ?? (named?.index === 0 ? named[1] : undefined) ?? likelyDelimiter(text, usual, given.headerRow);
  const later = headOf(text, delimiter).flatMap((row) => (isBlank(row) ? [] : row.cells.slice(1)));
  return {
    delimiter,
    isSpaced:
      delimiter !== " " &&
      later.length > 0 &&
      later.every((cell) => cell === "" || cell.startsWith(" ")) &&
      later.some(Boolean),
  };
}
