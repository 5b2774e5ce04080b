// A load goes through stages: bytes, cells, the table's layout, stacking, and the columns' types. Each gathers
// evidence, and `verdicts/` alone turns that into a value, a warning or a question.
import type { FileDescription, LoadedFile, ReadSpec } from "../../../schemas/files.ts";
import type { Problem } from "../../../schemas/problem.ts";
import type { Database } from "../../backends/duckdb/driver/database.ts";
import { Fault } from "../../errors.ts";
import { onFile } from "../../filesystem/faults.ts";
import { quote } from "../../message-text.ts";
import { foldName } from "../../plan/column-names.ts";
import { isError, Report } from "../../validation/report.ts";
import { checkDeclared, typedColumns } from "./column-types.ts";
import { Loading, type SourceFile } from "./loading.ts";
import { partsOf } from "./parts.ts";
import type { PlacedPart } from "./places/places.ts";
import { stacked } from "./stacking/stack.ts";
import { store } from "./store.ts";
import { decideMissingColumns, summariesOf } from "./verdicts/parts.ts";

const MOST_ALIKE = 12;

/** One answer is for all the files, so each question is asked once. What many files say alike is cut short. */
function shortened(problems: readonly Problem[]): Problem[] {
  const seen = new Map<string, number>();
  return problems.filter(({ path, severity, question }) => {
    const key = `${severity} ${path}`;
    seen.set(key, (seen.get(key) ?? 0) + 1);
    return (seen.get(key) ?? 0) <= (question ? 1 : MOST_ALIKE);
  });
}

export interface Load {
  readonly description: FileDescription;
  /** For finding a row's place later. There are none unless the rows were loaded. */
  readonly parts: readonly PlacedPart[];
}

async function load(
  files: readonly SourceFile[],
  table: string,
  loading: Loading,
): Promise<{ loaded?: LoadedFile; parts: PlacedPart[] }> {
  const { spec, report } = loading;
  loading.detect({ files: files.length });
  const parts = await partsOf(files, loading);
  report.problems.splice(0, Infinity, ...shortened(report.problems));
  return onFile("read", spec.path, async () => {
    const stack = await stacked(parts, loading);
    const headers = stack.columns.map(({ header }) => header);
    loading.detect({ headers, parts: loading.hasSeveralParts ? summariesOf(parts) : undefined });
    decideMissingColumns(parts, loading);
    checkDeclared(headers, loading);
    for (const setting of ["fileColumn", "sheetColumn"] as const) {
      const name = spec[setting];
      if (name !== undefined && headers.map(foldName).includes(foldName(name)))
        report.at(setting).error(`${quote(spec.path)} has a column ${quote(name)} already; choose another name.`);
    }
    const columns = await typedColumns(stack, loading);
    if (report.problems.some(isError)) return { parts: [] };
    return {
      loaded: await store(stack, columns, table, loading),
      parts: parts.map(({ file, sheet, rowCount, lines }) => ({ file, sheet, rowCount, lines })),
    };
  });
}

/** A fault of the machine is thrown; whatever is wrong with the files is part of their description. */
export async function loadFiles(
  database: Database,
  spec: ReadSpec,
  files: readonly SourceFile[],
  table: string,
): Promise<Load> {
  const loading = new Loading(database, spec, new Report(), files.length);
  const { report, detected } = loading;
  try {
    const { loaded, parts } = await load(files, table, loading);
    return { description: { loaded, problems: report.problems, detected }, parts };
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    // A question that is still open may be the very cause.
    const asked = shortened(report.problems.filter((problem) => problem.question));
    const problems: Problem[] = asked.length ? asked : [{ path: "path", severity: "error", message: error.message }];
    return { description: { problems, detected }, parts: [] };
  } finally {
    await loading.tidy();
  }
}
