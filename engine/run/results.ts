import type { Cell } from "../../schemas/column.ts";
import type { Server } from "../../schemas/tables.ts";
import type { Database } from "../drivers/duckdb.ts";
import { Fault } from "../errors.ts";
import { countPlan } from "../insights/counting.ts";
import { fingerprint } from "../plan/fingerprint.ts";
import { hasWideList, listSize } from "../plan/lists.ts";
import { inputsOf, limit, mapInputs, type Plan, scan, stepsOf } from "../plan/steps.ts";
import { serverOf } from "../sql/placement.ts";
import { queryOf } from "../sql/query.ts";
import { columnList } from "../sql/steps.ts";
import { identifier, storedList } from "../sql/syntax.ts";
import { writtenColumnsSql } from "../sql/duckdb/written.ts";
import type { Servers } from "./servers.ts";
import { Shelf } from "./shelf.ts";

/** A running or whole-partition list grows with the square of the rows. */
const MOST_LISTED_VALUES = 50_000_000;

export interface Stored {
  readonly rows: Plan;
  readonly rowCount: number;
}

const tableOf = (plan: Plan): string => `result_${fingerprint(plan)}`;

const storedListOf = ({ columns }: Plan, rowNumber: string): string =>
  storedList(
    columns.map(({ name }) => ({ sql: identifier(name) })),
    `${rowNumber} - 1`,
  );

/** Computes plans, each on the server that has all its sources or else in DuckDB, and keeps recent results under their fingerprints. */
export class Results {
  readonly shelf: Shelf<Stored>;
  readonly answers: Shelf<Cell[][]>;

  constructor(
    private readonly database: Database,
    private readonly servers: Servers,
  ) {
    this.shelf = new Shelf(database, {
      mostEntries: 48,
      mostCells: 200_000_000,
      cellsIn: ({ rows, rowCount }) => rowCount * (rows.columns.length + 1),
      tablesOf: (table) => [table],
    });
    this.answers = new Shelf(database, {
      mostEntries: 1000,
      mostCells: 1_000_000,
      cellsIn: (rows) => rows.length * (rows[0]?.length ?? 0),
      tablesOf: () => [],
    });
  }

  async cells(plan: Plan): Promise<Cell[][]> {
    const list = writtenColumnsSql(plan.columns);
    const server = serverOf(plan);
    if (server) return this.servers.fetch(plan, server, (rows) => this.database.cells(`SELECT ${list} FROM (${rows})`));
    return this.database.cells(queryOf(await this.local(plan)).select(list));
  }

  /** For a plan with few rows, which are kept. */
  few(plan: Plan): Promise<Cell[][]> {
    return this.answers.obtain(fingerprint(plan), () => this.cells(plan));
  }

  async firstRow(plan: Plan): Promise<readonly Cell[] | undefined> {
    return (await this.few(limit(plan, 1)))[0];
  }

  /** Computes every value and keeps none, to see whether any fails. */
  async exercise(plan: Plan): Promise<void> {
    const server = serverOf(plan);
    if (server) return this.servers.exercise(await this.withinLimits(plan), server);
    const digests = queryOf(await this.inFull(plan)).unordered(`hash(${columnList(plan)}) AS digest`);
    await this.database.run(`SELECT max(digest) FROM (${digests})`);
  }

  isStored(plan: Plan): boolean {
    return plan.kind === "scan" || this.shelf.find(tableOf(plan)) !== undefined;
  }

  /**
   * The same rows, computed once and kept. Their order is in their numbers, so they need no sorting to be stored. A
   * server's rows stay there, where nothing may be written, and are only counted.
   */
  async stored(plan: Plan): Promise<Stored> {
    if (serverOf(plan))
      return { rows: await this.withinLimits(plan), rowCount: Number((await this.firstRow(countPlan(plan)))?.[0]) };
    if (plan.kind === "scan") {
      const count = (): Promise<Cell[][]> =>
        this.database.cells(`SELECT CAST(count(*) AS VARCHAR) FROM ${identifier(plan.table)}`);
      return { rows: plan, rowCount: Number((await this.answers.obtain(plan.table, count))[0]?.[0]) };
    }
    const table = tableOf(plan);
    return this.shelf.obtain(table, async () => {
      const query = queryOf(await this.inFull(plan));
      return this.store(table, plan, query.unordered(storedListOf(plan, query.rowNumber)));
    });
  }

  /** What DuckDB is to run for all of the plan's rows. */
  async inFull(plan: Plan): Promise<Plan> {
    return this.withinLimits(await this.local(plan));
  }

  /** Refuses a plan whose lists could not be held. */
  async withinLimits(plan: Plan): Promise<Plan> {
    for (const step of stepsOf(plan).filter(hasWideList))
      await this.requireHoldable(listSize(step), MOST_LISTED_VALUES, "all");
    return plan;
  }

  /** Brings a server's rows into DuckDB. */
  fetched(plan: Plan, server: Server): Promise<Stored> {
    const table = tableOf(plan);
    const store = (rows: string): Promise<Stored> =>
      this.store(table, plan, `SELECT ${storedListOf(plan, "row_number() OVER ()")} FROM (${rows})`);
    return this.shelf.obtain(table, async () => this.servers.fetch(await this.withinLimits(plan), server, store));
  }

  async requireHoldable(listSize: Plan, limit: number, where: string): Promise<void> {
    const size = Number((await this.firstRow(listSize))?.[0] ?? 0);
    const [given, most] = [size, limit].map((count) => count.toLocaleString("en"));
    if (size > limit)
      throw new Fault(
        `A window's lists would hold ${given} values in ${where}, and ${most} is the most; narrow its frame, or use Aggregate for one list a group.`,
      );
  }

  private async store(table: string, { columns }: Plan, query: string): Promise<Stored> {
    const rowCount = await this.database.run(`CREATE OR REPLACE TABLE ${identifier(table)} AS ${query}`);
    return { rows: scan(table, columns), rowCount };
  }

  /** The plan, starting from whichever of its steps have been stored, or had to be fetched from a server. */
  private async local(plan: Plan, done = new Map<Plan, Plan>()): Promise<Plan> {
    const server = serverOf(plan);
    const known = done.get(plan) ?? (server ? await this.fetched(plan, server) : this.shelf.find(tableOf(plan)))?.rows;
    for (const input of known ? [] : inputsOf(plan)) await this.local(input, done);
    const found = known ?? (mapInputs(plan, (input) => done.get(input)) as Plan);
    done.set(plan, found);
    return found;
  }
}
