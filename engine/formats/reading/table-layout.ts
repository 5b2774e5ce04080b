// Finds the table among a file's first rows.
import { Fault } from "../../errors.ts";
import { counted, quote } from "../../message-text.ts";
import { looksTemporal } from "../type-inference/dates.ts";
import { looksNumeric } from "../type-inference/numbers.ts";
import type { Shape } from "../type-inference/shapes.ts";
import { type Loading, requireFewColumns, type SourceFile } from "./staging.ts";

/** A row as the file has it. */
export interface FileRow {
  readonly cells: readonly string[];
  /** Where it starts, from 1. */
  readonly line: number;
  /** As it is written, for rejecting it. */
  readonly text?: string;
  /** What is wrong with it, should it be data. It follows "line 7". */
  readonly fault?: string;
}

export const HEAD_ROWS = 100;

export const isFilled = (cell: string): boolean => cell.trim() !== "";
export const isBlank = ({ cells }: FileRow): boolean => !cells.some(isFilled);
const filledIn = ({ cells }: FileRow): number => cells.filter(isFilled).length;

const shapeOf = (cell: string): Shape => ({ text: cell.trim().replace(/\d/g, "9"), isPadded: false, count: 1 });
export const isNumber = (cell: string): boolean => looksNumeric(shapeOf(cell));

/** The most frequent value; a tie goes to the largest. */
export function commonest(counts: readonly number[]): number {
  const times = (count: number): number => counts.filter((each) => each === count).length;
  return [...new Set(counts)].sort((a, b) => times(b) - times(a) || b - a)[0] ?? 0;
}

/** Years are headers too, as in "region, 2024, 2025". */
const isQuantity = (cell: string): boolean => isNumber(cell) && !/^\s*(19|20)\d\d\s*$/.test(cell);

const isWord = (cell: string): boolean => isFilled(cell) && !isNumber(cell) && !looksTemporal(shapeOf(cell));

/** The header's index: the first row, unless that is plainly a title above a wider table. */
export function guessHeader(head: readonly FileRow[]): number {
  const rows = head.filter((row) => !isBlank(row));
  const [first] = rows;
  if (!first) return -1;
  // In a table of several columns, a row with one value says nothing of how full the header is.
  const isWide = commonest(rows.map(({ cells }) => cells.length)) > 1;
  const usual = commonest(rows.map(filledIn).filter((count) => count > 1 || !isWide));
  // A header's first cell is often empty, above the rows' own names.
  const isFull = (row: FileRow): boolean =>
    filledIn(row) + Number(!isFilled(row.cells[0] ?? "") && filledIn(row) > 1) >= usual;
  const header = rows.find(isFull) ?? first;
  const index = head.indexOf(header);
  const isSetOff = index > 0 && isBlank(head[index - 1] as FileRow);
  const isTitled = 2 * filledIn(first) <= usual;
  const isIndexed = usual === 2 && !isFilled(first.cells[0] ?? "") && first.cells.length === 2;
  const isUnderTitle = isTitled && header !== rows.at(-1) && !header.cells.some(isQuantity);
  const isApart = isSetOff && (isTitled || !header.cells.some(isQuantity));
  return header.cells.some(isWord) && !isIndexed && (isApart || isUnderTitle) ? index : head.indexOf(first);
}

/** A row of group headings, as merged cells above the column names make. */
const isUpperHeader = ({ cells }: FileRow, next?: FileRow): boolean =>
  !!next && next.cells.every(isWord) && next.cells.some((_, index) => index > 0 && !isFilled(cells[index] ?? ""));

export interface TableLayout {
  readonly headers: readonly string[];
  /** How many rows, blank ones included, come before the data. */
  readonly skipped: number;
}

export function layoutOf(head: readonly FileRow[], file: SourceFile, loading: Loading): TableLayout {
  const given = loading.spec.headerRow;
  for (const { cells } of head) requireFewColumns(cells.findLastIndex(isFilled) + 1);
  if (head.every(isBlank) && !given) throw new Fault("it is empty");
  const index = given === undefined ? guessHeader(head) : given - 1;
  loading.detect({ headerRow: index + 1 });
  if (given === 0) {
    const width = commonest(head.filter((row) => !isBlank(row)).map(({ cells }) => cells.length));
    return { headers: Array.from({ length: width }, () => ""), skipped: 0 };
  }
  const header = head[index];
  if (!header) throw new Fault(`"headerRow" is ${given}, but it has only ${counted(head.length, "row")}`);
  if (isBlank(header)) throw new Fault(`"headerRow" is ${given}, but that row is empty`);
  const title = head.slice(0, index).find((row) => !isBlank(row));
  const report = loading.report.at("headerRow");
  if (given === undefined && title)
    report.warn(
      `The header of ${quote(file.shownAs)} is taken from row ${index + 1}, and ${quote(title.cells.find(isFilled) ?? "")} above it is left out; set "headerRow" to confirm or change that.`,
    );
  else if (given === undefined && header.cells.some(isQuantity))
    report.warn(
      `The first row of ${quote(file.shownAs)} has numbers, but is taken as the header; set "headerRow" to 0 if there is none, or to 1.`,
    );
  else if (given === undefined && isUpperHeader(header, head[index + 1]))
    report.warn(
      `Row ${index + 1} of ${quote(file.shownAs)} has gaps, but is taken as the header; set "headerRow" to ${index + 2} if the names are there, or to ${index + 1}.`,
    );
  return { headers: header.cells, skipped: index + 1 };
}
