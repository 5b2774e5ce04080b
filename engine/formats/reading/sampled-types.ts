// Types the columns of a large file as it is read. The first rows suggest each type, and every later value must bear
// it out; one that does not ends the attempt, and the file is read as text and surveyed instead.
import { QueryFault } from "../../backends/query-faults.ts";
import { matches } from "../../backends/duckdb/sql/from-text.ts";
import { decideTypes } from "../type-inference/decide.ts";
import { SAMPLE_ROWS } from "../type-inference/shapes.ts";
import { named } from "./combine.ts";
import { type Loading, placeByNumber, type StagedColumn } from "./staging.ts";
import { noteChoice, textColumn } from "./column-types.ts";

export interface Guessed {
  readonly columns: readonly StagedColumn[];
  readonly rowCount: number;
  /** The typed rows, once every value is known to fit its type. */
  readonly query: string;
}

/** Fills the table from a query of text columns. */
export async function stageGuessed(
  table: string,
  query: string,
  columns: readonly StagedColumn[],
  loading: Loading,
): Promise<Guessed | undefined> {
  const { database, spec } = loading;
  const from = loading.workingTable();
  try {
    const rowCount = await database.run(`CREATE OR REPLACE TABLE ${from} AS ${query} LIMIT ${SAMPLE_ROWS}`);
    const sample = await named({ from, row: "rowid", rowCount, columns, placeOf: placeByNumber }, loading);
    const texts = sample.columns.flatMap((column) => textColumn(column, loading) ?? []);
    const decisions = await decideTypes(
      { ...sample, database, spec, hasSemicolons: loading.detected.delimiter === ";" },
      texts,
    );
    // A column that is in doubt may depend on how the others spell their numbers.
    const isInDoubt = decisions.some(({ pattern, isPlainText }) => pattern === undefined && !isPlainText);
    if (isInDoubt || decisions.length < columns.length) return undefined;

    const values = columns.map(({ sql: name }, index) => {
      const [{ sql = name, pattern } = {}, text = name] = [decisions[index], texts[index]?.sql];
      if (pattern === undefined) return name;
      return `CASE WHEN ${matches(text, pattern)} THEN coalesce(${sql}, error('')) WHEN ${text} IS NOT NULL THEN error('') END AS ${name}`;
    });
    const stored = await database.run(
      `CREATE OR REPLACE TABLE ${table} AS SELECT ${values.join(", ")} FROM (${query})`,
    );
    for (const { choice } of decisions) noteChoice(choice, loading);
    const typed = columns.map((column, index) => ({
      ...column,
      type: decisions[index]?.pattern === undefined ? undefined : decisions[index].type,
    }));
    const unguarded = columns.map(
      ({ sql: name }, index) => `${(typed[index]?.type && decisions[index]?.sql) ?? name} AS ${name}`,
    );
    return { columns: typed, rowCount: stored, query: `SELECT ${unguarded.join(", ")} FROM (${query})` };
  } catch (error) {
    if (error instanceof QueryFault && error.detail.trim() === "Invalid Input Error:") return undefined;
    throw error;
  }
}
