// Finds out what a server's table holds.
import type { DataType } from "../../schemas/column.ts";
import type { Problem } from "../../schemas/problem.ts";
import {
  ENGINE_TITLES,
  type TableColumn,
  type TableDescription,
  type TableName,
  type TableSpec,
} from "../../schemas/tables.ts";
import { ConnectionFault } from "../drivers/server-faults.ts";
import { endpointOf, type Login, type ServerSession, type TableShape } from "../drivers/server.ts";
import { Fault } from "../errors.ts";
import { distinctNames } from "../files/reading/loading.ts";
import { isError, Report } from "../graph/report.ts";
import { digest } from "../plan/fingerprint.ts";
import { DECIMAL_DIGITS, decimal, MAX_SCALE, NUMBER } from "../plan/types.ts";
import { DIALECT_TABLES } from "../sql/emulated/tables.ts";
import { PLAIN_NUMERIC } from "../sql/postgres/tables.ts";
import { identifier, tableSql } from "../sql/syntax.ts";
import { quote, suggestion } from "../words.ts";
import type { Servers } from "./servers.ts";

export const addressOf = (login: Login): string => `${endpointOf(login)}/${login.database}`.toLowerCase();
export const tableTitle = ({ schema, name }: TableName): string => quote(`${schema}.${name}`);

/** PostgreSQL's plain `numeric` has no scale of its own, so all its values decide. */
async function numericType(session: ServerSession, table: TableName, name: string, report: Report): Promise<DataType> {
  const value = identifier(name);
  const [[places, digits, odd] = []] = await session.cells(
    `SELECT max(scale(${value})), max(length(CAST(trunc(abs(${value})) AS text))), count(${value}) - count(scale(${value})) FROM ${tableSql(table)}`,
  );
  const scale = Number(places);
  if (scale <= MAX_SCALE && scale + Number(digits) <= DECIMAL_DIGITS && odd === "0") return decimal(scale);
  report.warn(
    `${quote(name)} is read as a number, which keeps about 16 digits, because some of its values do not fit a decimal.`,
  );
  return NUMBER;
}

async function columnsOf(
  session: ServerSession,
  table: TableName,
  shape: TableShape,
  report: Report,
): Promise<TableColumn[]> {
  const { kind } = session.login;
  const names = distinctNames(shape.columns.map(({ name }) => name));
  const columns: TableColumn[] = [];
  for (const [index, { name: own, type: stored }] of shape.columns.entries()) {
    const name = names[index] ?? own;
    const type =
      stored === PLAIN_NUMERIC ? await numericType(session, table, own, report) : DIALECT_TABLES[kind].typeOf(stored);
    if (name !== own.trim())
      report.warn(`${quote(own)} is read as ${quote(name)}, since another column's name differs only in case.`);
    if (type) columns.push({ name, type, stored: { name: own, type: stored } });
    else
      report.error(
        `Column ${quote(own)} of ${tableTitle(table)} has ${ENGINE_TITLES[kind]}'s type ${stored}, which Mullion cannot read; add it to "leaveOut", or read a view that casts it.`,
      );
  }
  if (shape.columns.length === 0) report.error(`${tableTitle(table)} has no columns.`);
  return columns;
}

/** Where a table is not there, says whether its schema is. */
export async function missingSchema(session: ServerSession, { schema }: TableName): Promise<Problem | undefined> {
  const schemas = await session.schemas();
  if (schemas.includes(schema)) return undefined;
  return {
    path: "schema",
    severity: "error",
    message: `${quote(session.login.name)} has no schema ${quote(schema)}${suggestion(schema, schemas)}`,
  };
}

async function describe(session: ServerSession, spec: TableSpec): Promise<TableDescription> {
  const { login } = session;
  const { shape, ...name } = await session.find(spec);
  const report = new Report();
  if (!shape) {
    const missing = await missingSchema(session, name);
    if (missing) return { problems: [missing] };
    report
      .at("table")
      .error(
        `${quote(login.name)} has no table ${tableTitle(name)}${suggestion(name.name, await session.tables(name.schema))}`,
      );
    return { problems: report.problems };
  }
  const wanted = { ...shape, columns: shape.columns.filter((column) => !spec.leaveOut?.includes(column.name)) };
  const columns = await columnsOf(session, name, wanted, report.at("table"));
  const { problems } = report;
  const readAs = (own: string): string[] =>
    columns.filter(({ stored }) => stored.name === own).map((column) => column.name);
  if (problems.some(isError))
    return {
      problems,
      unreadable: wanted.columns.map((column) => column.name).filter((own) => readAs(own).length === 0),
    };
  const key = shape.primaryKey.flatMap(readAs);
  // Part of a key is no key.
  const primaryKey = key.length === shape.primaryKey.length ? key : [];
  const server = { connection: login.name, kind: login.kind, address: addressOf(login) };
  return { problems, table: { ...server, ...name, columns, primaryKey, readAt: uniqueTime() } };
}

let lastTime = 0;
const uniqueTime = (): number => (lastTime = Math.max(Date.now(), lastTime + 1));

/** Remembers each table that was found, and so every preview of it, until it is asked for afresh. */
export class Tables {
  private readonly known = new Map<string, TableDescription>();

  constructor(private readonly servers: Servers) {}

  async describe(spec: TableSpec, afresh: boolean): Promise<TableDescription> {
    let path = "connection";
    try {
      const key = digest([await this.servers.login(spec.connection), spec.schema, spec.table, spec.leaveOut]);
      path = "table";
      const found =
        (!afresh && this.known.get(key)) || (await describe(await this.servers.session(spec.connection), spec));
      this.known.delete(key);
      if (found.table) this.known.set(key, found);
      return found;
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      return {
        problems: [
          { path: error instanceof ConnectionFault ? "connection" : path, severity: "error", message: error.message },
        ],
      };
    }
  }

  forget(): void {
    this.known.clear();
  }
}
