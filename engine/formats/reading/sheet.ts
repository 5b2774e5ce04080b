// A sheet's cells become the text that a clean CSV would have, and are then typed in the same way.
import { Fault } from "../../errors.ts";
import { storedColumn } from "../../sql/syntax.ts";
import { listed, quote } from "../../message-text.ts";
import { firstBytes, refuseOtherFormats, unzipped } from "./bytes.ts";
import { type FileRow, HEAD_ROWS, isBlank, isFilled, layoutOf } from "./table-layout.ts";
import type { Loading, SourceFile, Stager } from "./staging.ts";
import { stageRows } from "./rows.ts";
import { richText, type Sheet, unescaped, Workbook } from "./workbook.ts";

const DAY_MS = 86_400_000;
const [MOST_ROWS, MOST_COLUMNS] = [1_048_576, 16_384];

const epochOf = ({ is1904 }: Workbook): string => (is1904 ? "1904-01-01" : "1899-12-30");

function clockText(days: number): string {
  const seconds = Math.round(Math.abs(days) * 86_400);
  const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map((part) =>
    String(Math.floor(part)).padStart(2, "0"),
  );
  return (days < 0 ? "-" : "") + parts.join(":");
}

function numberText(stored: string, style: Workbook["styles"][number], workbook: Workbook, mark: string): string {
  const value = Number(stored);
  if (style === "duration" || (style === "time" && value < 1)) return clockText(value);
  if (style === "date" || style === "time") {
    // The 1900 system counts a 29 February 1900, which never was.
    const days = !workbook.is1904 && value < 60 ? value + 1 : value;
    const moment: string | null = new Date(Date.parse(epochOf(workbook)) + Math.round(days * DAY_MS)).toJSON();
    if (moment) return moment.replace(/(T00:00:00)?\.000Z$|Z$/, "");
  }
  // A postcode is often a number that is shown with its leading zeros.
  if (/^-?\d+$/.test(stored)) return typeof style === "number" && value >= 0 ? stored.padStart(style, "0") : stored;
  // A spreadsheet stores 1.1 as 1.1000000000000001.
  return Number.isFinite(value) ? String(value).replace(".", mark) : stored;
}

const columnOf = (address: string): number =>
  [...address.replace(/\d+$/, "")].reduce((index, letter) => index * 26 + letter.charCodeAt(0) - 64, 0) - 1;

/** `pointed` collects the columns that have a real number like 1.234. */
async function* rowsOf(workbook: Workbook, sheet: Sheet, mark: string, pointed?: Set<number>): AsyncGenerator<FileRow> {
  const ready: FileRow[] = [];
  let [line, cells, column] = [0, [] as string[], -1];
  let fault: string | undefined;
  let cell = { address: "", kind: "n", style: 0, value: undefined as string | undefined, isFormula: false };
  const inline = richText("is", (text) => (cell.value = text));

  function cellText({ kind, style, value = "" }: typeof cell): string {
    if (value === "" || kind === "inlineStr") return value;
    if (kind === "s") return workbook.texts[Number(value)] ?? "";
    if (kind === "b") return String(value === "1");
    return kind === "n" ? numberText(value, workbook.styles[style], workbook, mark) : unescaped(value);
  }

  const pieces = workbook.stream(sheet.part, {
    open(tag, attributes) {
      const { r, t = "n", s } = attributes;
      if (tag === "row") {
        const next = r ? Number(r) : line + 1;
        if (!(next <= MOST_ROWS)) throw new Fault("it has a row beyond a sheet's last");
        while (++line < next) ready.push({ cells: [], line });
        [cells, column, fault] = [[], -1, undefined];
      } else if (tag === "c") {
        column = r ? columnOf(r) : column + 1;
        if (!(column < MOST_COLUMNS)) throw new Fault("it has a cell beyond a sheet's last column");
        cell = { address: r ?? String(column + 1), kind: t, style: Number(s ?? 0), value: undefined, isFormula: false };
      } else if (tag === "f") cell.isFormula = true;
      else inline.open?.(tag, attributes);
    },
    close(tag, text) {
      if (tag === "v") cell.value = text;
      else if (tag === "c") {
        const isUncomputed = cell.isFormula && (cell.kind === "str" ? cell.value === undefined : !cell.value);
        if (isUncomputed)
          fault ??= `has a formula with no saved result in cell ${cell.address}; open the workbook in a spreadsheet and save it again`;
        const written = isUncomputed ? "=" : cellText(cell);
        if (cell.kind === "n" && /^-?\d{1,3}\.\d{3}$/.test(written)) pointed?.add(column);
        while (written && cells.length < column) cells.push("");
        if (written) cells[column] = written;
      } else if (tag === "row") ready.push({ cells, line, text: cells.join("\t"), fault });
      else inline.close?.(tag, text);
    },
  });
  try {
    while (!(await pieces.next()).done) yield* ready.splice(0);
  } finally {
    await pieces.return(undefined);
  }
}

/** A cover or an empty sheet often comes before the data. */
async function firstWithRows(workbook: Workbook, sheets: readonly Sheet[]): Promise<Sheet | undefined> {
  if (sheets.length > 1)
    for (const sheet of sheets) {
      let count = 0;
      for await (const row of rowsOf(workbook, sheet, ".")) if (!isBlank(row) && ++count > 1) return sheet;
    }
  return sheets[0];
}

async function chosenSheet(workbook: Workbook, file: SourceFile, loading: Loading): Promise<Sheet> {
  const { sheets } = workbook;
  const wanted = loading.spec.sheet;
  const visible = sheets.filter(({ isHidden }) => !isHidden);
  const named = sheets.find(({ name }) => name.toLowerCase() === String(wanted).toLowerCase());
  const sheet =
    wanted === undefined
      ? ((await firstWithRows(workbook, visible)) ?? sheets[0])
      : (named ?? (typeof wanted === "number" ? sheets[wanted - 1] : undefined));
  loading.detect({ sheets: sheets.map(({ name }) => name), sheet: sheet?.name });
  if (!sheet)
    throw new Fault(
      `it has no "sheet" ${quote(String(wanted))}, only ${listed(sheets.map(({ name }) => quote(name)))}`,
    );
  if (wanted === undefined && visible.length > 1)
    loading.report
      .at("sheet")
      .warn(
        `${quote(file.shownAs)} has ${visible.length} sheets, and only ${quote(sheet.name)} is read; set "sheet" to confirm or change that.`,
      );
  return sheet;
}

export const stageSheet: Stager = async (file, loading) => {
  const { spec } = loading;
  const path = await unzipped(file.path, loading);
  const magic = await firstBytes(path, 4);
  if (!magic.toString().startsWith("PK")) refuseOtherFormats(magic);
  const workbook = await Workbook.open(path);
  try {
    const sheet = await chosenSheet(workbook, file, loading);
    const mark = spec.decimalMark ?? ".";
    const found: FileRow[] = [];
    for await (const row of rowsOf(workbook, sheet, mark))
      if (found.push(row) >= HEAD_ROWS + (spec.headerRow ?? 0)) break;
    // A table need not start in column A.
    const margin = Math.min(...found.map(({ cells }) => cells.findIndex(isFilled)).filter((index) => index >= 0));
    const layout = layoutOf(
      found.map((row) => ({ ...row, cells: row.cells.slice(margin) })),
      file,
      loading,
    );
    const width =
      spec.headerRow === 0 ? Math.max(...found.map(({ cells }) => cells.length)) : margin + layout.headers.length;
    const headers = Array.from({ length: width }, (_, index) => layout.headers[index - margin] ?? "");
    const headerFault = found[layout.skipped - 1]?.fault;
    if (headerFault) throw new Fault(`its header ${headerFault}`);
    const pointed = new Set<number>();
    const rows = rowsOf(workbook, sheet, mark, pointed);
    const staged = await stageRows({ file, layout: { ...layout, headers }, rows, warnsOfShortRows: false }, loading);
    // A title above the table may start further left than the table does.
    const unnamed = spec.headerRow === 0 ? margin : headers.findIndex(isFilled);
    let start = 0;
    while (start < unnamed && !(await loading.database.run(`SELECT count(${storedColumn(start)}) FROM ${staged.from}`)))
      start++;
    // Such a number must not become 1234 because a text cell has a decimal comma.
    const columns = staged.columns.map((column, index) =>
      pointed.has(index) ? { ...column, families: ["number" as const] } : column,
    );
    return { ...staged, columns: columns.slice(start), serialEpoch: epochOf(workbook) };
  } finally {
    workbook.close();
  }
};
