import { randomBytes } from "node:crypto";
import { createReadStream, createWriteStream } from "node:fs";
import { createInterface } from "node:readline";
import { pipeline } from "node:stream/promises";
import type { Cell, Column, DataType } from "../../../schemas/column.ts";
import type { TableName, TableSpec } from "../../../schemas/tables.ts";
import { Fault } from "../../errors.ts";
import { LINES } from "../../files/writing/copy.ts";
import { listOf, TEXT } from "../../plan/types.ts";
import { cast, identifier, tableSql, textLiteral, typeName } from "../../sql/syntax.ts";
import { QueryFault } from "../faults.ts";
import type { Login, RowExport, ServerSession, TableShape } from "../server.ts";
import { type Page, Protocol } from "./protocol.ts";

/** Rows are sent in a statement's text, of which Trino takes a million characters. */
const LONGEST_BATCH = 900_000;

const csvField = (cell: Cell): string => (cell === null ? "" : `"${cell.replaceAll('"', '""')}"`);
const workingName = (purpose: string): string => `mullion_${purpose}_${randomBytes(6).toString("hex")}`;

/** DuckDB's SQL for a value as text, and Trino's for the value again. */
const asText = (sql: string, type: DataType): string =>
  cast(type.kind === "list" ? `to_json(${cast(sql, listOf(TEXT))})` : sql, TEXT);
const fromText = (sql: string, type: DataType): string =>
  cast(
    type.kind === "list"
      ? cast(`json_parse(${sql})`, listOf(TEXT))
      : type.kind === "number"
        ? `replace(replace(${sql}, 'inf', 'Infinity'), 'nan', 'NaN')`
        : sql,
    type,
  );

export class TrinoSession implements ServerSession {
  readonly hasTransactions = false;
  private readonly protocol: Protocol;
  private readonly closing = new AbortController();
  private readonly stages = new Set<string>();
  private preparing: Promise<void> | undefined;
  private running: Promise<unknown> = Promise.resolve();

  constructor(readonly login: Login) {
    this.protocol = new Protocol(login);
  }

  async version(): Promise<string> {
    // The catalog is checked too.
    await this.schemas();
    return (await this.names("SELECT version()")).join();
  }

  async schemas(): Promise<string[]> {
    return (await this.names("SHOW SCHEMAS")).filter((name) => name !== "information_schema");
  }

  tables(schema: string): Promise<string[]> {
    return this.names(`SHOW TABLES FROM ${identifier(schema)}`);
  }

  /** Trino has every name in lower case. */
  async find({ schema = "default", table }: TableSpec): Promise<TableName & { shape?: TableShape }> {
    const name = { schema: schema.toLowerCase(), name: table.toLowerCase() };
    try {
      const rows = (await this.cells(`SHOW COLUMNS FROM ${tableSql(name)}`)) as [string, string][];
      return {
        ...name,
        shape: { columns: rows.map(([name, type]) => ({ name, type, declared: type })), primaryKey: [] },
      };
    } catch (error) {
      if (error instanceof QueryFault && /^line \d+:\d+: (Table|Schema) .* does not exist/s.test(error.detail))
        return name;
      throw error;
    }
  }

  async cells(sql: string): Promise<Cell[][]> {
    return (await this.allPages(sql)).flatMap(({ data = [] }) => data);
  }

  download(sql: string, path: string): Promise<void> {
    async function* lines(pages: AsyncIterable<Page>): AsyncGenerator<string> {
      for await (const { data = [] } of pages) yield data.map((row) => `${row.map(csvField).join()}\n`).join("");
    }
    return this.follow(sql, (pages) => pipeline(lines(pages), createWriteStream(path)));
  }

  async change(sql: string): Promise<number> {
    return (await this.allPages(sql)).at(-1)?.updateCount ?? 0;
  }

  async stage({ schema }: TableName, columns: readonly Column[]): Promise<string> {
    const stage = tableSql({ schema, name: workingName("stage") });
    this.stages.add(stage);
    await this.change(
      `CREATE TABLE ${stage} (${columns.map(({ name, type }) => `${identifier(name)} ${typeName(type)}`).join(", ")})`,
    );
    return stage;
  }

  async upload(stage: string, columns: readonly Column[], exported: RowExport): Promise<number> {
    const path = await exported(
      `to_json([${columns.map(({ name, type }) => asText(identifier(name), type)).join(", ")}])`,
      LINES,
    );
    const values = columns.map(({ type }, index) => fromText(`cells[${index + 1}]`, type));
    const batch: string[] = [];
    let [size, count] = [0, 0];
    // As one JSON text, since Trino is slow to plan a long VALUES.
    const flush = async (): Promise<void> => {
      const rows = cast(`json_parse(${textLiteral(`[${batch.splice(0).join()}]`)})`, listOf(listOf(TEXT)));
      count += await this.change(
        `INSERT INTO ${stage} SELECT ${values.join(", ")} FROM UNNEST(${rows}) AS given(cells)`,
      );
      size = 0;
    };
    for await (const line of createInterface(createReadStream(path))) {
      const { length } = textLiteral(line);
      if (size && size + length > LONGEST_BATCH) await flush();
      batch.push(line);
      size += length;
    }
    if (size) await flush();
    return count;
  }

  /** Once begun this is not stopped, or the target could be left under another name. */
  publish(stage: string, target: TableName, exists: boolean): Promise<void> {
    const [table, aside] = [tableSql(target), tableSql({ ...target, name: workingName("old") })];
    const rename = (from: string, to: string): Promise<void> => this.finish(`ALTER TABLE ${from} RENAME TO ${to}`);
    const swap = async (): Promise<void> => {
      this.closing.signal.throwIfAborted();
      if (exists) await rename(table, aside);
      await rename(stage, table).catch(async (error: unknown) => {
        if (exists)
          await rename(aside, table).catch(() =>
            Promise.reject(new Fault(`The table could not be put back; its rows are in ${aside}.`)),
          );
        throw error;
      });
      this.stages.delete(stage);
      if (exists) this.stages.add(aside);
    };
    return (this.running = swap());
  }

  commit(): Promise<void> {
    return Promise.resolve();
  }

  async close(): Promise<void> {
    this.closing.abort();
    await this.running.catch(() => undefined);
    for (const stage of this.stages) await this.finish(`DROP TABLE IF EXISTS ${stage}`).catch(() => undefined);
    this.stages.clear();
  }

  private async names(sql: string): Promise<string[]> {
    return (await this.cells(sql)).map(([name]) => name ?? "");
  }

  private allPages(sql: string): Promise<Page[]> {
    return this.follow(sql, collected);
  }

  private async finish(sql: string): Promise<void> {
    await collected(this.protocol.pages(sql));
  }

  private follow<T>(sql: string, read: (pages: AsyncIterable<Page>) => Promise<T>): Promise<T> {
    const work = (this.preparing ??= this.keepMicroseconds()).then(() =>
      read(this.protocol.pages(sql, this.closing.signal)),
    );
    this.running = work;
    return work;
  }

  /** Unless told otherwise, the Hive connector rounds times to milliseconds. */
  private async keepMicroseconds(): Promise<void> {
    const property = `${this.login.database.toLowerCase()}.timestamp_precision`;
    const pages = await collected(
      this.protocol.pages(`SHOW SESSION LIKE ${textLiteral(property)}`, this.closing.signal),
    );
    if (pages.some(({ data }) => data?.[0]?.[1] === "MILLISECONDS")) this.protocol.session = `${property}=MICROSECONDS`;
  }
}

async function collected(pages: AsyncIterable<Page>): Promise<Page[]> {
  const all = [];
  for await (const page of pages) all.push(page);
  return all;
}
