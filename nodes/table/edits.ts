// Changes to a table that touch its columns and its rows together.
import { parse } from "csv-parse/browser/esm/sync";
import type { Change } from "../../schemas/changes.ts";
import type { ScalarKind } from "../../schemas/column-types.ts";
import type { JsonScalar } from "../../schemas/json.ts";
import { append, remove, set } from "../../engine/document/changes.ts";
import { freeName } from "../../engine/plan/column-names.ts";
import { DEFAULT_SCALE, typeOfKind } from "../../engine/plan/type-rules.ts";
import { cellOf, storedValue, typedText } from "../../engine/plan/typed-values.ts";
import type { TableSettings } from "./definition.ts";

const cellValue = (text: string, kind: ScalarKind = "text"): JsonScalar =>
  text === "" ? null : storedValue(text, kind);

/** Cells as a spreadsheet copies them. */
export function pastedCells(text: string, delimiter = "\t"): string[][] {
  const options = { delimiter, relax_column_count: true };
  try {
    return parse(text, { ...options, relax_quotes: true });
  } catch {
    // A spreadsheet does not escape a quote at the start of a cell.
    return parse(text, { ...options, quote: false });
  }
}

const GUESSED_KINDS = ["integer", "decimal", "number", "boolean", "date", "timestamp"] as const;

function kindOf(texts: readonly string[]): ScalarKind {
  const given = texts.filter((text) => text !== "");
  const fits = (kind: ScalarKind): boolean =>
    given.every((text) => cellOf(text, typeOfKind(kind, DEFAULT_SCALE)) !== undefined);
  // Codes such as 00501, and ids too long for an integer, are text.
  const isCode = given.some((text) => /^\s*(\+|-?0\d|-?\d{20,}$)/.test(text) && !text.includes("-", 1));
  return (given.length > 0 && !isCode && GUESSED_KINDS.find(fits)) || "text";
}

/** A whole table from pasted text whose first line is the header. */
export function tableFromText(text: string): Change[] {
  const [header = [], ...lines] = pastedCells(text, text.includes("\t") ? "\t" : ",");
  const width = lines.reduce((widest, line) => Math.max(widest, line.length), header.length);
  const columns: { name: string; type: ScalarKind }[] = [];
  for (let index = 0; index < width; index++) {
    const name = freeName(
      header[index]?.trim() || `column${index + 1}`,
      columns.map((column) => column.name),
    );
    columns.push({ name, type: kindOf(lines.map((line) => line[index] ?? "")) });
  }
  return [
    set(["columns"], columns),
    set(
      ["rows"],
      lines.map((line) => columns.map(({ type }, index) => cellValue(line[index] ?? "", type))),
    ),
  ];
}

export function addColumn({ columns = [] }: TableSettings): Change[] {
  const name = freeName(
    `column${columns.length + 1}`,
    columns.flatMap((column) => column.name ?? []),
  );
  return [append(["columns"], { name, type: "text" })];
}

export function removeColumn({ rows = [] }: TableSettings, index: number): Change[] {
  return [remove(["columns"], index), ...rows.map((_, row) => remove(["rows", row], index))];
}

/** Relative to the table: stores each cell as the column's new type would. */
export function retypeColumn({ rows = [] }: TableSettings, index: number, kind: ScalarKind): Change[] {
  const cells = rows.flatMap((row, number) =>
    (row[index] ?? null) === null ? [] : [set(["rows", number, index], storedValue(typedText(row[index]), kind))],
  );
  return [set(["columns", index, "type"], kind), ...cells];
}

/** Writes a block of cells with its corner at one cell, adding the rows and columns that it needs. */
export function writeCells(
  { columns = [], rows = [] }: TableSettings,
  top: number,
  left: number,
  block: readonly (readonly string[])[],
): Change[] {
  const grown = [...columns];
  const changes: Change[] = [];
  while (block.some((line) => left + line.length > grown.length)) {
    changes.push(...addColumn({ columns: grown }));
    grown.push({});
  }
  block.forEach((line, down) => {
    const row = grown.map(({ type }, index) => {
      const text = line[index - left];
      return text === undefined ? (rows[top + down]?.[index] ?? null) : cellValue(text, type);
    });
    changes.push(set(["rows", top + down], [...row, ...(rows[top + down]?.slice(grown.length) ?? [])]));
  });
  return changes;
}
