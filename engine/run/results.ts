import type { Cell } from "../../schemas/column.ts";
import type { Database } from "../drivers/duckdb.ts";
import { fingerprint } from "../plan/fingerprint.ts";
import { limit, type Plan, scan } from "../plan/steps.ts";
import { queryOf } from "../sql/query.ts";
import { columnList } from "../sql/steps.ts";
import { identifier, storedList } from "../sql/syntax.ts";
import { writtenColumnsSql } from "../sql/written.ts";
import { Shelf } from "./shelf.ts";

const KEPT_RESULTS = 12;
const KEPT_ANSWERS = 256;

export interface Slice {
  readonly offset: number;
  readonly limit: number;
}

/** Computes plans, and keeps recent results under their fingerprints. */
export class Results {
  readonly shelf: Shelf<number>;
  readonly answers: Shelf<Cell[][]>;

  constructor(private readonly database: Database) {
    this.shelf = new Shelf(database, KEPT_RESULTS);
    this.answers = new Shelf(database, KEPT_ANSWERS);
  }

  cells(plan: Plan): Promise<Cell[][]> {
    return this.database.cells(queryOf(plan).select(writtenColumnsSql(plan.columns)));
  }

  /** For a plan with few rows, which are kept. */
  few(plan: Plan): Promise<Cell[][]> {
    return this.answers.obtain(`answer_${fingerprint(plan)}`, () => this.cells(plan));
  }

  async firstRow(plan: Plan): Promise<readonly Cell[] | undefined> {
    return (await this.few(limit(plan, 1)))[0];
  }

  /** Computes every value and keeps none, to see whether any fails. */
  async exercise(plan: Plan): Promise<void> {
    await this.database.run(`SELECT max(digest) FROM (${queryOf(plan).select(`hash(${columnList(plan)}) AS digest`)})`);
  }

  /** A slice of the full result, which is computed once: every other slice of it is then at hand. */
  async slice(plan: Plan, slice: Slice): Promise<{ rows: Plan; rowCount: number }> {
    const { rows, rowCount } = await this.stored(plan);
    return { rows: limit(rows, slice.limit, slice.offset), rowCount };
  }

  /** The same rows, computed once and kept. */
  async stored(plan: Plan): Promise<{ rows: Plan; rowCount: number }> {
    if (plan.kind === "scan")
      return { rows: plan, rowCount: await this.database.run(`SELECT count(*) FROM ${identifier(plan.table)}`) };
    const table = `result_${fingerprint(plan)}`;
    const rowCount = await this.shelf.obtain(table, () => {
      const query = queryOf(plan);
      const list = storedList(
        plan.columns.map(({ name }) => ({ sql: identifier(name) })),
        query.rowNumber,
      );
      return this.database.run(`CREATE OR REPLACE TABLE ${identifier(table)} AS ${query.select(list)}`);
    });
    return { rows: scan(table, plan.columns), rowCount };
  }
}
