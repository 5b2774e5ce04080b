import type { FileDescription, FileFormat, LoadedFile, ReadSpec } from "../../../schemas/files.ts";
import type { Database } from "../../backends/duckdb/driver/database.ts";
import { Fault } from "../../errors.ts";
import { onFile } from "../../filesystem/faults.ts";
import { counted, quote } from "../../message-text.ts";
import { foldName } from "../../plan/column-names.ts";
import { TEXT } from "../../plan/type-rules.ts";
import { identifier, isSimple, storedList, textLiteral } from "../../sql/syntax.ts";
import { isError, Report } from "../../validation/report.ts";
import { needOf, type TypedColumn, typedColumns } from "./column-types.ts";
import { combined, named, type Part } from "./combine.ts";
import { stageDelimited } from "./delimited.ts";
import { stageJson } from "./json.ts";
import { stageParquet } from "./parquet.ts";
import { Loading, type SourceFile, type Staged, type Stager } from "./staging.ts";

const STAGERS: Record<FileFormat, Stager> = {
  csv: stageDelimited,
  tsv: stageDelimited,
  json: stageJson,
  jsonl: stageJson,
  parquet: stageParquet,
  // Loaded on demand, so that other formats do not wait for an XML parser.
  xlsx: async (...args) => (await import("./sheet.ts")).stageSheet(...args),
};

const rejectsOf = (table: string): string => `${table}_rejected`;
const rowsOf = (table: string): string => `${table}_rows`;

/** The tables that a load under this name may have made. */
export const tablesOf = (table: string): string[] => [table, rejectsOf(table), rowsOf(table)];

const TOTAL = /^\s*((grand )?totals?|sum|summe|gesamt\w*|totaal|totale)\b[\s:]*$/i;

/** Summed with the rest, a total doubles every figure. Subtotals recur, so `skipFooter` is no cure for them. */
async function noteTotal(staged: Staged, { database, spec, report }: Loading): Promise<void> {
  const texts = staged.columns.filter(({ type }) => !type).map(({ sql }) => sql);
  if (spec.skipFooter !== undefined || texts.length === 0) return;
  const last = staged.rowCount - 1;
  const [cells = []] = await database.cells(
    `SELECT ${texts.join(", ")} FROM ${staged.from} WHERE ${staged.row} = ${last}`,
  );
  const label = cells.find((cell) => cell !== null && TOTAL.test(cell));
  if (label)
    report
      .at("skipFooter")
      .warn(
        `The last row, ${quote(label)}, looks like a total and is read as data; set "skipFooter" to 1 to leave it out, or to 0.`,
      );
}

/** Why a row is bad, or null. */
function reasonSql(columns: readonly TypedColumn[], fault: string): string {
  const reasons = columns.flatMap(({ name, source, misfits, declared }) =>
    misfits
      ? `CASE WHEN ${misfits.condition} THEN concat(${textLiteral(`In ${quote(name)}, "`)}, left(${source}, 80), ${textLiteral(`" is not ${needOf(misfits, declared)}.`)}) END`
      : [],
  );
  return `coalesce(${[fault, ...reasons].join(", ")})`;
}

async function store(
  staged: Staged & { fileName: string },
  typed: readonly TypedColumn[],
  table: string,
  loading: Loading,
): Promise<LoadedFile> {
  const { database, spec, report } = loading;
  const { from, row, origin, fileName } = staged;
  const fileColumn = spec.fileColumn === undefined ? [] : [{ name: spec.fileColumn, type: TEXT, sql: fileName }];
  const values = [...typed, ...fileColumn];
  const columns = values.map(({ name, type }) => ({ name, type }));
  const renumbered = `row_number() OVER (ORDER BY ${row}) - 1`;
  const reason = origin && spec.badRows === "reject" && reasonSql(typed, origin.fault);
  const bad = reason ? await database.run(`SELECT count(${reason}) FROM ${from}`) : 0;
  if (!reason || !bad) {
    // Rows that need no conversion or filtering are not copied.
    const isReady = !staged.isLasting && row === "rowid" && values.every(({ sql }) => isSimple(sql));
    if (isReady)
      await database.run(`DROP TABLE IF EXISTS ${rowsOf(table)}; ALTER TABLE ${from} RENAME TO ${rowsOf(table)}`);
    const rows = `SELECT ${storedList(values, row)} FROM ${isReady ? rowsOf(table) : from}`;
    await database.run(
      `CREATE OR REPLACE ${isReady || staged.isLasting ? "VIEW" : "TABLE"} ${identifier(table)} AS ${rows}`,
    );
    const named = values.map(({ sql, name }) => `${sql} AS ${identifier(name)}`);
    const query = staged.standalone && `SELECT ${named.join(", ")} FROM ${staged.standalone}`;
    return { table, columns, rowCount: staged.rowCount, query };
  }
  const rejects = storedList(
    [...[origin.line, origin.text, reason].map((sql) => ({ sql })), ...fileColumn],
    renumbered,
  );
  await database.run(
    `CREATE OR REPLACE TABLE ${identifier(rejectsOf(table))} AS SELECT ${rejects} FROM ${from} WHERE ${reason} IS NOT NULL`,
  );
  await database.run(
    `CREATE OR REPLACE TABLE ${identifier(table)} AS SELECT ${storedList(values, renumbered)} FROM ${from} WHERE ${reason} IS NULL ORDER BY ${row}`,
  );
  report.at("badRows").warn(`${counted(bad, "bad row leaves", "bad rows leave")} by the Rejected port.`);
  return { table, columns, rowCount: staged.rowCount - bad, rejected: rejectsOf(table) };
}

async function load(files: readonly SourceFile[], table: string, loading: Loading): Promise<LoadedFile | undefined> {
  const { spec, report } = loading;
  const parts: Part[] = [];
  for (const file of files)
    await onFile("read", file.shownAs, async () => {
      const staged = await named(await STAGERS[spec.format](file, loading), loading);
      await noteTotal(staged, loading);
      parts.push({ ...staged, file });
    });
  return onFile("read", spec.path, async () => {
    const staged = await combined(parts, loading);
    const headers = staged.columns.map(({ header }) => header);
    loading.detect({ files: files.length, headers });
    if (spec.fileColumn !== undefined && headers.map(foldName).includes(foldName(spec.fileColumn)))
      report
        .at("fileColumn")
        .error(`${quote(spec.path)} has a column ${quote(spec.fileColumn)} already; choose another name.`);
    const columns = await typedColumns(staged, loading);
    return report.problems.some(isError) ? undefined : store(staged, columns, table, loading);
  });
}

/** A fault of the machine is thrown; whatever is wrong with the files is part of their description. */
export async function loadFiles(
  database: Database,
  spec: ReadSpec,
  files: readonly SourceFile[],
  table: string,
): Promise<FileDescription> {
  const loading = new Loading(database, spec, new Report(), files.length);
  const { report, detected } = loading;
  try {
    const loaded = await load(files, table, loading);
    // The same warning from many files is reported once.
    const firstOfKind = report.problems.filter(
      (problem, index) =>
        files.length === 1 ||
        isError(problem) ||
        !/^(headerRow|encoding|sheet|skipFooter)$/.test(problem.path) ||
        report.problems.findIndex(({ path }) => path === problem.path) === index,
    );
    return { loaded, problems: firstOfKind, detected };
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    return { problems: [{ path: "path", severity: "error", message: error.message }], detected };
  } finally {
    await loading.tidy();
  }
}
