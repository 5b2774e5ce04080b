// What a trace keeps in DuckDB on its way. It has a cache of its own, so that it never pushes out a node's rows.
import { DUCKDB } from "../../backends/duckdb/backend.ts";
import type { Database } from "../../backends/duckdb/driver/database.ts";
import { fingerprint } from "../../plan/fingerprint.ts";
import type { RowNumbers } from "../../plan/row-reader.ts";
import { type Plan, scan } from "../../plan/steps.ts";
import { queryOf } from "../../sql/query.ts";
import { columnList } from "../../sql/steps.ts";
import { identifier, storedList } from "../../sql/syntax.ts";
import { TableCache } from "./table-cache.ts";

const WORD_BITS = 64;
const ANY_ORDER = "row_number() OVER ()";
const bitAt = (place: string): string => `(CAST(1 AS UBIGINT) << CAST(${place} AS UBIGINT))`;
const viewOf = (table: string): string => `${table}_view`;

const numbersIn = (words: string): string =>
  `SELECT word * ${WORD_BITS} + place AS number FROM ${words}, range(${WORD_BITS}) AS places(place) WHERE bits & ${bitAt("place")} > 0`;

export class WorkingTables {
  readonly cache: TableCache<{ cells: number; count: number }>;

  constructor(
    private readonly database: Database,
    private readonly executable: (plan: Plan) => Promise<Plan>,
  ) {
    this.cache = new TableCache(database, {
      mostEntries: 200,
      mostCells: 50_000_000,
      cellsIn: ({ cells }) => cells,
      tablesOf: (table) => [viewOf(table), table],
    });
  }

  async unordered(plan: Plan): Promise<Plan> {
    const table = `unordered_${fingerprint(plan)}`;
    await this.cache.getOrCreate(table, async () => {
      const columns = plan.columns.map(({ name }) => ({ sql: identifier(name) }));
      const rows = await this.selecting(plan, storedList(columns, ANY_ORDER));
      const count = await this.database.run(`CREATE OR REPLACE TABLE ${identifier(table)} AS ${rows}`);
      return { count, cells: count * (columns.length + 1) };
    });
    return scan(table, plan.columns);
  }

  /** They are kept as a bitmap, which for millions of rows takes a tenth of the time of DISTINCT. */
  async numbers(plan: Plan): Promise<RowNumbers> {
    const table = `numbers_${fingerprint(plan)}`;
    const words = identifier(table);
    const { database } = this;
    const { count } = await this.cache.getOrCreate(table, async () => {
      const wordCount = await database.run(`CREATE OR REPLACE TABLE ${words} AS
        SELECT word, bits, sum(bit_count(bits)) OVER (ORDER BY word) - bit_count(bits) AS before
        FROM (SELECT number // ${WORD_BITS} AS word, bit_or(${bitAt(`number % ${WORD_BITS}`)}) AS bits
          FROM (${await this.selecting(plan, `${columnList(plan)} AS number`)}) WHERE number IS NOT NULL GROUP BY word)`);
      await database.run(
        `CREATE OR REPLACE VIEW ${identifier(viewOf(table))} AS SELECT ${storedList([{ sql: "number" }], ANY_ORDER)} FROM (${numbersIn(words)})`,
      );
      return { cells: 3 * wordCount, count: await database.run(`SELECT sum(bit_count(bits)) FROM ${words}`) };
    });

    async function slice(offset: number, limit: number): Promise<number[]> {
      const near = `(FROM ${words} WHERE before < ${offset + limit} AND before + bit_count(bits) > ${offset})`;
      const skipped = offset - (await database.run(`SELECT coalesce(min(before), ${offset}) FROM ${near}`));
      const rows = await database.rows(`${numbersIn(near)} ORDER BY number LIMIT ${limit} OFFSET ${skipped}`);
      return rows.map(([number]) => Number(number));
    }
    return { numbers: scan(viewOf(table), plan.columns), count, slice };
  }

  private async selecting(plan: Plan, list: string): Promise<string> {
    return queryOf(await this.executable(plan), DUCKDB).unordered(list);
  }
}
