// Decides each column's type from all of its rows, inside DuckDB.
import type { DataType } from "../../../schemas/column-types.ts";
import type { ReadSpec } from "../../../schemas/files.ts";
import type { Database } from "../../backends/duckdb/driver/database.ts";
import { TEXT } from "../../plan/type-rules.ts";
import { onlyWhen } from "../../sql/aggregates.ts";
import { matches } from "../../backends/duckdb/sql/from-text.ts";
import { writtenSql } from "../../backends/duckdb/sql/to-text.ts";
import { textLiteral } from "../../sql/syntax.ts";
import type { Ambiguity } from "./ambiguities.ts";
import {
  candidatesFor,
  familiar,
  familyOf,
  isValue,
  MARKERS,
  numberCandidates,
  type ColumnShapes,
  type Family,
  type FileConventions,
} from "./candidates.ts";
import { looksLikeCode, mayBePhone } from "./numbers.ts";
import type { ValueFormat } from "./value-format.ts";
import { familiarPattern, furtherShapes, rowsIn, SAMPLE_ROWS, sampleShapes, SPACES, type Shape } from "./shapes.ts";

export interface TextColumn extends ColumnShapes {
  readonly name: string;
  readonly sql: string;
}

export interface TextRows {
  readonly database: Database;
  readonly spec: ReadSpec;
  readonly from: string;
  /** Rises in row order. */
  readonly row: string;
  readonly rowCount: number;
  readonly serialEpoch?: string;
  /** Semicolons are what a spreadsheet writes where the comma is the decimal mark. */
  readonly hasSemicolons?: boolean;
}

/** The values that do not fit a type. */
export interface Misfits {
  readonly type: DataType;
  readonly condition: string;
  readonly count: number;
  /** How many values there are in all. */
  readonly of: number;
  readonly firstRow: number;
  readonly firstValue: string;
  readonly areCodes: boolean;
}

export interface Decision {
  readonly type: DataType;
  readonly sql: string;
  /** The `decimalMark` or `dateOrder` that was used. */
  readonly choice?: string;
  /** The markers that became null. */
  readonly markers?: readonly string[];
  /** With a declared type they are bad rows; without one, the reason that the column is text. */
  readonly misfits?: Misfits;
  readonly ambiguity?: Ambiguity;
  readonly rounds?: boolean;
  /** Further values that match this would change nothing. Missing where there is anything to say of the column. */
  readonly pattern?: string;
  /** Whether the column is text by declaration, or by most of its values. */
  readonly isPlainText?: boolean;
}

const asText = ({ sql }: TextColumn): Decision => ({ type: TEXT, sql });

/** Without its padding, and null where it is blank or a marker. */
function valueSql({ sql }: TextColumn, shapes: readonly Shape[]): string {
  const trimmed = shapes.some(({ isPadded }) => isPadded) ? `trim(${sql}, ${textLiteral(SPACES)})` : sql;
  const absent = shapes.filter((shape) => !isValue(shape)).map(({ text }) => textLiteral(text));
  return absent.length
    ? `CASE WHEN ${trimmed} NOT IN (${[...new Set(absent)].join(", ")}) THEN ${trimmed} END`
    : trimmed;
}

interface Trial {
  readonly reading: ValueFormat;
  readonly sql: string;
  readonly misfits?: Misfits;
}

async function tryReading(
  rows: TextRows,
  value: string,
  values: readonly Shape[],
  reading: ValueFormat,
): Promise<Trial> {
  const fitting = new Set(reading.fitting);
  const strays = values.filter((shape) => !fitting.has(shape));
  const parsed = reading.parse(value);
  const sql = strays.length
    ? `CASE WHEN ${matches(value, familiarPattern(reading.fitting))} THEN ${parsed} END`
    : parsed;
  if (reading.isSure && strays.length === 0) return { reading, sql };
  const condition = `(${value} IS NOT NULL AND ${sql} IS NULL)`;
  const [[count, of, firstRow, firstValue] = []] = await rows.database.rows(
    `SELECT count(misfit), count(value), min(misfit), arg_min(value, misfit)
    FROM (SELECT ${value} AS value, CASE WHEN ${condition} THEN ${rows.row} END AS misfit FROM ${rows.from})`,
  );
  const first = { firstRow: Number(firstRow), firstValue: String(firstValue) };
  const areCodes = strays.every(looksLikeCode) && !reading.type.kind.match(/date|timestamp/);
  const misfits = { type: reading.type, condition, count: Number(count), of: Number(of), areCodes, ...first };
  return { reading, sql, misfits: misfits.count ? misfits : undefined };
}

/** Undefined when both formats give every row the same value, as for 01/01/2025. */
async function ambiguityOf(
  rows: TextRows,
  name: string,
  value: string,
  family: Family,
  trials: readonly Trial[],
): Promise<Ambiguity | undefined> {
  const [first, second] = trials.map(({ sql, reading }) => writtenSql(sql, reading.type));
  const samples = await rows.database.cells(`SELECT ${value}, ${first}, ${second} FROM ${rows.from}
    WHERE ${trials.map(({ sql }) => sql).join(" IS DISTINCT FROM ")} GROUP BY ALL ORDER BY min(${rows.row}) LIMIT 3`);
  if (samples.length === 0) return undefined;
  return {
    setting: family === "date" ? "dateOrder" : "decimalMark",
    column: name,
    choices: trials.map(({ reading }) => reading.choice ?? ""),
    samples: samples.map((row) => row.map((cell) => cell ?? "")),
  };
}

async function decide(
  rows: TextRows,
  column: TextColumn,
  shapes: readonly Shape[],
  habits: FileConventions,
): Promise<Decision> {
  const family = familyOf(shapes, column);
  const isDeclared = (column.declared?.type ?? column.declared?.format) !== undefined;
  const markers = MARKERS.filter((marker) => shapes.some(({ text }) => text === marker));
  if (!family) return { ...asText(column), isPlainText: isDeclared || rowsIn(shapes.filter(isValue)) > 0 };
  if (family === "boolean" && markers.length && !isDeclared) return asText(column);
  const value = valueSql(column, shapes);
  const trials: Trial[] = [];
  for (const reading of candidatesFor(family, shapes, column, habits))
    trials.push(await tryReading(rows, value, shapes.filter(isValue), reading));
  const fewest = Math.min(...trials.map(({ misfits }) => misfits?.count ?? 0));
  const best = trials.filter(({ misfits }) => (misfits?.count ?? 0) === fewest);
  const { reading, sql, misfits } = best[0] as Trial;
  if (misfits && !isDeclared) return { ...asText(column), misfits };
  const ambiguity = best.length > 1 ? await ambiguityOf(rows, column.name, value, family, best) : undefined;
  const { type, choice, rounds } = reading;
  const isPlain = best.length === 1 && !misfits && !rounds && shapes.length > 0 && shapes.every(isValue);
  const pattern = isPlain ? familiarPattern(shapes) : undefined;
  return { type, sql, choice: best.length > 1 ? undefined : choice, markers, misfits, ambiguity, rounds, pattern };
}

/** A sample can prove that a column is text, which spares it the full scan. It proves nothing else. */
async function shapesOf(rows: TextRows, columns: readonly TextColumn[]): Promise<Shape[][]> {
  const { database, from, rowCount } = rows;
  const all = await sampleShapes(
    database,
    from,
    columns.map(({ sql }) => sql),
  );
  for (const [index, column] of rowCount > SAMPLE_ROWS ? columns.entries() : []) {
    const sampled = all[index] ?? [];
    const family = familyOf(sampled, column);
    if (column.declared?.type === "text" || (!family && sampled.some(isValue))) continue;
    const known = familiar(sampled, family);
    const further = await furtherShapes(database, from, column.sql, known);
    // Negative values are looked for, since one shows that +12000000 is an amount and no telephone number.
    if ([...known, ...further].some(mayBePhone))
      further.push(
        ...(await furtherShapes(database, from, onlyWhen(`starts_with(${column.sql}, '-')`, column.sql), [])),
      );
    // Rows of known shapes are not counted again, so their counts come from the sample.
    const scale = Math.max(1, (rowCount - rowsIn(further)) / SAMPLE_ROWS);
    all[index] = [...known.map((shape) => ({ ...shape, count: Math.round(shape.count * scale) })), ...further];
  }
  return all;
}

export async function decideTypes(rows: TextRows, columns: readonly TextColumn[]): Promise<Decision[]> {
  const all = await shapesOf(rows, columns);
  const settledMarks = columns.flatMap((column, index) => {
    const values = all[index]?.filter(isValue) ?? [];
    const [only, other] = familyOf(values, column) === "number" ? numberCandidates(values, column) : [];
    return only && !other && only.fitting.length === values.length ? (only.choice ?? []) : [];
  });
  const trustsPoint =
    rows.serialEpoch !== undefined ||
    (!settledMarks.includes(",") && (!rows.hasSemicolons || settledMarks.includes(".")));
  const habits = { spec: rows.spec, serialEpoch: rows.serialEpoch, trustsPoint };
  const decisions = [];
  for (const [index, column] of columns.entries()) decisions.push(await decide(rows, column, all[index] ?? [], habits));
  return decisions;
}
