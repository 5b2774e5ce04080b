import { createReadStream, createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import copy from "pg-copy-streams";
import type { Cell, Column } from "../../../schemas/column.ts";
import type { TableName, TableSpec } from "../../../schemas/tables.ts";
import { Fault } from "../../errors.ts";
import { TEXT } from "../../plan/types.ts";
import { isTooLong } from "../../sql/postgres/dialect.ts";
import { cast, identifier, tableSql, typeName } from "../../sql/syntax.ts";
import { quote } from "../../words.ts";
import type { Login, RowExport, ServerSession, TableShape } from "../server.ts";
import { Link } from "./link.ts";

/** A domain counts as the type that it is built on. */
const COLUMNS = `WITH RECURSIVE columns AS (
    SELECT attnum, attname, format_type(atttypid, atttypmod) AS declared, atttypid AS type, atttypmod AS modifier
    FROM pg_attribute WHERE attrelid = $1 AND attnum > 0 AND NOT attisdropped
    UNION ALL SELECT attnum, attname, declared, typbasetype, typtypmod FROM columns JOIN pg_type ON oid = type AND typtype = 'd')
  SELECT attname, declared, CASE typtype WHEN 'e' THEN 'enum' ELSE format_type(type, modifier) END,
    (SELECT array_position(conkey, attnum) FROM pg_constraint WHERE conrelid = $1 AND contype = 'p')
  FROM columns JOIN pg_type ON oid = type AND typtype <> 'd' ORDER BY attnum`;

const READABLE = "relkind IN ('r', 'p', 'v', 'm', 'f')";

/** DuckDB's SQL for a value as COPY reads it. */
function copiedSql({ name, type }: Column): string {
  if (type.kind !== "list") return identifier(name);
  const item = String.raw`coalesce('"' || regexp_replace(${cast("item", TEXT)}, '["\\]', '\\\0', 'g') || '"', 'NULL')`;
  return `'{' || array_to_string(list_transform(${identifier(name)}, lambda item: ${item}), ',') || '}'`;
}

function requireShort(names: readonly string[]): void {
  const long = names.find(isTooLong);
  if (long) throw new Fault(`PostgreSQL would cut the name ${quote(long)} short; it holds 63 bytes.`);
}

export class PostgresSession implements ServerSession {
  readonly hasTransactions = true;
  private readonly link: Link;
  private stages = 0;

  constructor(
    readonly login: Login,
    mayWrite: boolean,
  ) {
    this.link = new Link(login, mayWrite);
  }

  async version(): Promise<string> {
    return (await this.names("SHOW server_version")).join().replace(/ .*/, "");
  }

  schemas(): Promise<string[]> {
    return this.names(`SELECT nspname FROM pg_namespace
      WHERE nspname !~ '^(pg_|information_schema$)' AND has_schema_privilege(oid, 'USAGE') ORDER BY 1`);
  }

  tables(schema: string): Promise<string[]> {
    const sql = `SELECT relname FROM pg_class JOIN pg_namespace AS n ON n.oid = relnamespace
      WHERE nspname = $1 AND ${READABLE} AND NOT relispartition ORDER BY 1`;
    return this.names(sql, schema);
  }

  async find({ schema, table }: TableSpec): Promise<TableName & { shape?: TableShape }> {
    requireShort([schema ?? "", table]);
    const [[id, home] = []] = await this.cells(
      `SELECT c.oid, nspname FROM pg_class AS c JOIN pg_namespace AS n ON n.oid = relnamespace WHERE c.oid = to_regclass($1) AND ${READABLE}`,
      schema === undefined ? identifier(table) : tableSql({ schema, name: table }),
    );
    if (!id || !home)
      return {
        schema: schema ?? (await this.names("SELECT coalesce(current_schema(), 'public')")).join(),
        name: table,
      };
    const rows = (await this.cells(COLUMNS, id)) as [string, string, string, Cell][];
    const columns = rows.map(([name, declared, type]) => ({ name, type, declared }));
    const keys = rows.filter(([, , , place]) => place).sort((a, b) => Number(a[3]) - Number(b[3]));
    return { schema: home, name: table, shape: { columns, primaryKey: keys.map(([name]) => name) } };
  }

  async cells(text: string, ...values: string[]): Promise<Cell[][]> {
    return (await this.link.attempt((client) => client.query<Cell[]>({ text, values, rowMode: "array" }))).rows;
  }

  download(sql: string, path: string): Promise<void> {
    return this.link.attempt((client) =>
      pipeline(client.query(copy.to(`COPY (${sql}) TO STDOUT (FORMAT csv)`)), createWriteStream(path)),
    );
  }

  async change(sql: string): Promise<number> {
    return (await this.link.attempt((client) => client.query(sql), true)).rowCount ?? 0;
  }

  async stage(_target: TableName, columns: readonly Column[]): Promise<string> {
    requireShort(columns.map(({ name }) => name));
    const stage = `pg_temp.mullion_stage_${++this.stages}`;
    const list = columns.map(({ name, type }) => `${identifier(name)} ${typeName(type).replace("VARCHAR", "TEXT")}`);
    await this.change(`CREATE TEMPORARY TABLE ${stage} (${list.join(", ")}) ON COMMIT DROP`);
    return stage;
  }

  async upload(stage: string, columns: readonly Column[], exported: RowExport): Promise<number> {
    // Every value is quoted, since a line that is just \. would end the data.
    const path = await exported(columns.map(copiedSql).join(", "), "FORMAT csv, HEADER false, FORCE_QUOTE *");
    return this.link.attempt(async (client) => {
      const stream = client.query(copy.from(`COPY ${stage} FROM STDIN (FORMAT csv)`));
      await pipeline(createReadStream(path), stream);
      return stream.rowCount;
    }, true);
  }

  async publish(stage: string, target: TableName, exists: boolean): Promise<void> {
    if (exists) await this.change(`DROP TABLE ${tableSql(target)}`);
    await this.change(`CREATE TABLE ${tableSql(target)} AS TABLE ${stage}`);
  }

  async commit(): Promise<void> {
    await this.cells("COMMIT");
  }

  close(): Promise<void> {
    return this.link.close();
  }

  private async names(sql: string, ...values: string[]): Promise<string[]> {
    return (await this.cells(sql, ...values)).map(([name]) => name ?? "");
  }
}
