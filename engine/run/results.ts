import type { Cell } from "../../schemas/column.ts";
import type { Database } from "../drivers/duckdb.ts";
import { Fault } from "../errors.ts";
import { fingerprint } from "../plan/fingerprint.ts";
import { hasWideList, listSize } from "../plan/lists.ts";
import { limit, mapInputs, type Plan, scan, stepsOf } from "../plan/steps.ts";
import { queryOf } from "../sql/query.ts";
import { columnList } from "../sql/steps.ts";
import { identifier, storedList } from "../sql/syntax.ts";
import { writtenColumnsSql } from "../sql/written.ts";
import { Shelf } from "./shelf.ts";

/** A running or whole-partition list grows with the square of the rows. */
const MOST_LISTED_VALUES = 50_000_000;

export interface Stored {
  readonly rows: Plan;
  readonly rowCount: number;
}

const tableOf = (plan: Plan): string => `result_${fingerprint(plan)}`;

/** Computes plans, and keeps recent results under their fingerprints. */
export class Results {
  readonly shelf: Shelf<Stored>;
  readonly answers: Shelf<Cell[][]>;

  constructor(private readonly database: Database) {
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

  cells(plan: Plan): Promise<Cell[][]> {
    return this.database.cells(queryOf(this.fromShelf(plan)).select(writtenColumnsSql(plan.columns)));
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
    const digests = queryOf(await this.inFull(plan)).unordered(`hash(${columnList(plan)}) AS digest`);
    await this.database.run(`SELECT max(digest) FROM (${digests})`);
  }

  isStored(plan: Plan): boolean {
    return plan.kind === "scan" || this.shelf.find(tableOf(plan)) !== undefined;
  }

  /** The same rows, computed once and kept. Their order is in their numbers, so they need no sorting to be stored. */
  async stored(plan: Plan): Promise<Stored> {
    if (plan.kind === "scan") {
      const count = (): Promise<Cell[][]> =>
        this.database.cells(`SELECT CAST(count(*) AS VARCHAR) FROM ${identifier(plan.table)}`);
      return { rows: plan, rowCount: Number((await this.answers.obtain(plan.table, count))[0]?.[0]) };
    }
    const table = tableOf(plan);
    return this.shelf.obtain(table, async () => {
      const query = queryOf(await this.inFull(plan));
      const list = storedList(
        plan.columns.map(({ name }) => ({ sql: identifier(name) })),
        `${query.rowNumber} - 1`,
      );
      const rowCount = await this.database.run(
        `CREATE OR REPLACE TABLE ${identifier(table)} AS ${query.unordered(list)}`,
      );
      return { rows: scan(table, plan.columns), rowCount };
    });
  }

  /** The plan to run for all of its rows. It is refused when its lists could not be held. */
  async inFull(plan: Plan): Promise<Plan> {
    const remaining = this.fromShelf(plan);
    for (const step of stepsOf(remaining).filter(hasWideList))
      await this.requireHoldable(listSize(step), MOST_LISTED_VALUES, "all");
    return remaining;
  }

  async requireHoldable(listSize: Plan, limit: number, where: string): Promise<void> {
    const size = Number((await this.firstRow(listSize))?.[0] ?? 0);
    const [given, most] = [size, limit].map((count) => count.toLocaleString("en"));
    if (size > limit)
      throw new Fault(
        `A window's lists would hold ${given} values in ${where}, and ${most} is the most; narrow its frame, or use Aggregate for one list a group.`,
      );
  }

  /** The plan, starting from whichever of its steps have been stored. */
  private fromShelf(plan: Plan, done = new Map<Plan, Plan>()): Plan {
    const found =
      done.get(plan) ??
      this.shelf.find(tableOf(plan))?.rows ??
      (mapInputs(plan, (input) => this.fromShelf(input, done)) as Plan);
    done.set(plan, found);
    return found;
  }
}
