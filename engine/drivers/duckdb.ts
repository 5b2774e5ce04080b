import { rmSync } from "node:fs";
import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type DuckDBConnection, DuckDBInstance, type DuckDBType, type Json } from "@duckdb/node-api";
import type { Cell } from "../../schemas/column.ts";
import { Fault, messageOf } from "../errors.ts";
import { onFile } from "../files/faults.ts";
import { identifier, RAISED, textLiteral } from "../sql/syntax.ts";

/** A statement that DuckDB could not finish. `detail` is DuckDB's own message. */
export class QueryFault extends Fault {
  readonly detail: string;

  constructor(detail: string) {
    super(explain(detail));
    this.detail = detail;
  }

  /** Whether the machine is at fault rather than the data: no memory, or no disk. */
  get isShortage(): boolean {
    return /^(Out of Memory|IO Error)/.test(this.detail);
  }
}

const EXPLANATIONS: readonly (readonly [RegExp, string])[] = [
  [/No space left on device|Disk quota exceeded/i, "The disk is full."],
  [/^IO Error.*File too large/, "The file is larger than the system allows."],
  [/^Out of Memory/, "There is not enough memory to compute these rows."],
  [/INT128 with value|Overflow in \w+ of INT/, "A result is too large for an integer, which holds 64 bits."],
  [
    /Overflow in .*(DECIMAL|HUGEINT)|Could not cast value .* to DECIMAL/i,
    "A result is too large for a decimal, which holds 38 digits.",
  ],
];

function explain(detail: string): string {
  const raised = detail.indexOf(RAISED);
  if (detail.startsWith("Invalid Input") && raised >= 0) return detail.slice(raised + RAISED.length);
  const known = EXPLANATIONS.find(([pattern]) => pattern.test(detail));
  return known?.[1] ?? (detail.split("\n")[0] ?? "").replace(/^[\w ]+ Error: /, "").replace(/\.?$/, ".");
}

/** One embedded DuckDB, for one statement at a time. */
export class Database {
  private signal: AbortSignal | undefined;

  private constructor(
    private readonly instance: DuckDBInstance,
    private readonly connection: DuckDBConnection,
    /** A private folder for spilled rows and working files, removed on close. */
    readonly scratch: string,
  ) {}

  static async open(): Promise<Database> {
    const scratch = await onFile("use the temporary folder", tmpdir(), () => mkdtemp(join(tmpdir(), "mullion-")));
    const instance = await DuckDBInstance.create(":memory:", {
      temp_directory: join(scratch, "spill"),
      autoinstall_known_extensions: "false",
      // A file can change twice within the second that this cache goes by.
      enable_external_file_cache: "false",
    });
    const database = new Database(instance, await instance.connect(), scratch);
    process.once("exit", database.removeScratch);
    // One level of a formula can be a dozen in SQL.
    await database.run("SET TimeZone = 'UTC'; SET max_expression_depth = 2000");
    return database;
  }

  /** Does the work, stopping its statements when the signal says so. */
  async interruptible<T>(signal: AbortSignal | undefined, work: () => Promise<T>): Promise<T> {
    const interrupt = (): void => this.connection.interrupt();
    this.signal = signal;
    signal?.addEventListener("abort", interrupt);
    try {
      return await work();
    } finally {
      signal?.removeEventListener("abort", interrupt);
      this.signal = undefined;
    }
  }

  /** Gives the number of rows that the statement stored or wrote. */
  async run(sql: string): Promise<number> {
    return Number((await this.rows(sql))[0]?.[0] ?? 0);
  }

  /** For a query whose columns are all text. */
  async cells(sql: string): Promise<Cell[][]> {
    return (await this.rows(sql)) as Cell[][];
  }

  async rows(sql: string): Promise<Json[][]> {
    return (await this.attempt(() => this.connection.runAndReadAll(sql))).getRowsJson();
  }

  /** Makes a table of text columns from rows, and gives their number. */
  async fill(table: string, columns: readonly string[], rows: AsyncIterable<readonly Cell[]>): Promise<number> {
    await this.run(`CREATE OR REPLACE TABLE ${table} (${columns.map((name) => `${name} VARCHAR`).join(", ")})`);
    const appender = await this.connection.createAppender(table);
    let count = 0;
    try {
      for await (const row of rows) {
        for (const cell of row)
          if (cell === null) appender.appendNull();
          else appender.appendVarchar(cell);
        appender.endRow();
        if (++count % 4096 === 0) this.signal?.throwIfAborted();
      }
    } finally {
      appender.closeSync();
    }
    return count;
  }

  /** The names and types that a query would give. */
  async shape(sql: string): Promise<{ name: string; type: DuckDBType }[]> {
    const result = await this.attempt(() => this.connection.run(`${sql} LIMIT 0`));
    return result.columnNames().map((name, index) => ({ name, type: result.columnType(index) }));
  }

  /** Drops tables or views, even when the work that made them has been interrupted. */
  async drop(...names: string[]): Promise<void> {
    for (const name of names) {
      const views = await this.connection.run(`FROM duckdb_views() WHERE view_name = ${textLiteral(name)}`);
      await this.connection.run(`DROP ${views.rowCount ? "VIEW" : "TABLE"} IF EXISTS ${identifier(name)}`);
    }
  }

  close(): void {
    this.connection.closeSync();
    this.instance.closeSync();
    process.off("exit", this.removeScratch);
    this.removeScratch();
  }

  private readonly removeScratch = (): void => rmSync(this.scratch, { recursive: true, force: true });

  private async attempt<T>(statement: () => Promise<T>): Promise<T> {
    this.signal?.throwIfAborted();
    try {
      return await statement();
    } catch (error) {
      this.signal?.throwIfAborted();
      throw new QueryFault(messageOf(error));
    }
  }
}
