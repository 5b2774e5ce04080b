// What a trace keeps in DuckDB on its way. It has a cache of its own, so that it never pushes out a node's rows.
import { DUCKDB } from "../../backends/duckdb/backend.ts";
import type { Database } from "../../backends/duckdb/driver/database.ts";
import { fingerprint } from "../../plan/fingerprint.ts";
import { ROW_NUMBER, type RowNumbers } from "../../plan/row-reader.ts";
import { type Plan, scan, values } from "../../plan/steps.ts";
import { queryOf } from "../../sql/query.ts";
import { columnList } from "../../sql/steps.ts";
import { identifier, storedList } from "../../sql/syntax.ts";
import { TableCache } from "./table-cache.ts";

const PLACE_BITS = 6;
const WORD_BITS = 2 ** PLACE_BITS;
const ANY_ORDER = "row_number() OVER ()";
const bitAt = (place: string): string => `(CAST(1 AS UBIGINT) << CAST(${place} AS UBIGINT))`;
const viewOf = (table: string, column: number): string => `${table}_${column}`;

const numbersIn = (words: string): string =>
  `SELECT word * ${WORD_BITS} + place AS number FROM ${words}, range(${WORD_BITS}) AS places(place) WHERE bits & ${bitAt("place")} > 0`;

/** Up to this many columns, a CASE is quicker than a list; but its time grows with the square of their number. */
const FEW_COLUMNS = 4;

/** Every `number` in the rows, with the place of its column as `source`. */
function stackedSql(rows: string, plan: Plan): string {
  const count = plan.columns.length;
  if (count > FEW_COLUMNS)
    return `SELECT unnest([${columnList(plan)}]) AS number, unnest(range(${count})) AS source FROM (${rows})`;
  const branches = plan.columns.map(({ name }, index) => `WHEN ${index} THEN ${identifier(name)}`);
  return `SELECT CASE source ${branches.join(" ")} END AS number, source FROM (${rows}), range(${count}) AS sources(source)`;
}

export class WorkingTables {
  readonly cache: TableCache<{ cells: number; counts?: readonly number[] }>;

  constructor(
    private readonly database: Database,
    private readonly executable: (plan: Plan) => Promise<Plan>,
  ) {
    this.cache = new TableCache(database, {
      mostEntries: 200,
      mostCells: 50_000_000,
      cellsIn: ({ cells }) => cells,
      tablesOf: (table, { counts = [] }) => [
        ...counts.flatMap((count, column) => (count ? viewOf(table, column) : [])),
        table,
      ],
    });
  }

  async unordered(plan: Plan): Promise<Plan> {
    const table = `unordered_${fingerprint(plan)}`;
    await this.cache.getOrCreate(table, async () => {
      const columns = plan.columns.map(({ name }) => ({ sql: identifier(name) }));
      const rows = await this.selecting(plan, storedList(columns, ANY_ORDER));
      const count = await this.database.run(`CREATE OR REPLACE TABLE ${identifier(table)} AS ${rows}`);
      return { cells: count * (columns.length + 1) };
    });
    return scan(table, plan.columns);
  }

  /** One pass makes a bitmap of each column, which for millions of rows takes a tenth of the time of DISTINCT. */
  async numbers(plan: Plan): Promise<RowNumbers[]> {
    const table = `numbers_${fingerprint(plan)}`;
    const { database } = this;
    const wordsOf = (column: number): string => `(FROM ${identifier(table)} WHERE source = ${column})`;
    const { counts = [] } = await this.cache.getOrCreate(table, async () => {
      const stacked = stackedSql(await this.selecting(plan, columnList(plan)), plan);
      const wordCount = await database.run(`CREATE OR REPLACE TABLE ${identifier(table)} AS
        SELECT *, sum(bit_count(bits)) OVER (PARTITION BY source ORDER BY word) - bit_count(bits) AS before
        FROM (SELECT source, number >> ${PLACE_BITS} AS word, bit_or(${bitAt(`number & ${WORD_BITS - 1}`)}) AS bits
          FROM (${stacked}) WHERE number IS NOT NULL GROUP BY source, word)`);
      const sums = await database.rows(`SELECT source, sum(bit_count(bits)) FROM ${identifier(table)} GROUP BY source`);
      const found = new Map(sums.map(([column, count]) => [Number(column), Number(count)]));
      const numbers = storedList([{ sql: "number" }], ANY_ORDER);
      for (const column of found.keys())
        await database.run(
          `CREATE OR REPLACE VIEW ${identifier(viewOf(table, column))} AS SELECT ${numbers} FROM (${numbersIn(wordsOf(column))})`,
        );
      return { cells: 4 * wordCount, counts: plan.columns.map((_, column) => found.get(column) ?? 0) };
    });

    async function slice(column: number, offset: number, limit: number): Promise<number[]> {
      const near = `(FROM ${wordsOf(column)} WHERE before < ${offset + limit} AND before + bit_count(bits) > ${offset})`;
      const skipped = offset && offset - (await database.run(`SELECT coalesce(min(before), ${offset}) FROM ${near}`));
      const rows = await database.rows(`${numbersIn(near)} ORDER BY number LIMIT ${limit} OFFSET ${skipped}`);
      return rows.map(([number]) => Number(number));
    }
    return counts.map((count, column) => ({
      numbers: count ? scan(viewOf(table, column), [ROW_NUMBER]) : values([ROW_NUMBER], []),
      count,
      slice: (offset, limit) => slice(column, offset, limit),
    }));
  }

  private async selecting(plan: Plan, list: string): Promise<string> {
    return queryOf(await this.executable(plan), DUCKDB).unordered(list);
  }
}
