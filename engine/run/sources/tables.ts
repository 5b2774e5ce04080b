// Finds out what a server's table holds.
import type { DataType } from "../../../schemas/column.ts";
import type { Problem } from "../../../schemas/problem.ts";
import {
  ENGINE_TITLES,
  LONG_NUMBERS,
  type TableColumn,
  type TableDescription,
  type TableName,
  type TableSpec,
} from "../../../schemas/tables.ts";
import { ConnectionFault, unlessRefused } from "../../backends/server-faults.ts";
import { endpointOf, type Login, type ServerSession, type TableShape } from "../../backends/server-session.ts";
import { Fault } from "../../errors.ts";
import { distinctNames } from "../../formats/reading/staging.ts";
import { question } from "../../validation/questions.ts";
import { isError, Report } from "../../validation/report.ts";
import { digest } from "../../plan/fingerprint.ts";
import { decimal, DECIMAL_DIGITS, MAX_SCALE, NUMBER, TEXT } from "../../plan/types.ts";
import { TYPE_MAPPINGS } from "../../sql/type-mapping.ts";
import { PLAIN_NUMERIC } from "../../backends/postgres/sql/type-mapping.ts";
import { identifier, tableSql } from "../../sql/syntax.ts";
import { quote, suggestion } from "../../message-text.ts";
import type { ServerSessions } from "../server-sessions.ts";

const addressOf = (login: Login): string => `${endpointOf(login)}/${login.database}`.toLowerCase();
export const tableTitle = ({ schema, name }: TableName): string => quote(`${schema}.${name}`);

/** PostgreSQL's plain `numeric` has no scale of its own, so all its values decide. */
async function numericType(
  session: ServerSession,
  table: TableName,
  name: string,
  { longNumbers }: TableSpec,
  report: Report,
): Promise<DataType> {
  const value = identifier(name);
  const [[places, digits, odd] = []] = await session.cells(
    `SELECT max(scale(${value})), max(length(CAST(trunc(abs(${value})) AS text))), count(${value}) - count(scale(${value})) FROM ${tableSql(table)}`,
  );
  const scale = Number(places);
  if (scale <= MAX_SCALE && scale + Number(digits) <= DECIMAL_DIGITS && odd === "0") return decimal(scale);
  if (longNumbers) return longNumbers === "text" ? TEXT : NUMBER;
  const [[changed] = []] = await session
    .cells(
      `SELECT left(CAST(${value} AS text), 60) FROM ${tableSql(table)} WHERE ${value} <> CAST(CAST(CAST(${value} AS float8) AS text) AS numeric) LIMIT 1`,
    )
    .catch(unlessRefused([["a value out of a float's range"]]));
  if (changed)
    report.found(
      "warning",
      question({
        setting: "longNumbers",
        title: "Round the long numbers?",
        cause: `No decimal holds all of ${quote(name)}, and a number would change ${changed}`,
        answers: [
          { value: "number", label: LONG_NUMBERS.number, gives: "about 16 digits are kept" },
          { value: "text", label: LONG_NUMBERS.text, gives: "every digit is kept, but cannot be computed with" },
        ],
      }),
    );
  return NUMBER;
}

async function columnsOf(
  session: ServerSession,
  table: TableName,
  shape: TableShape,
  spec: TableSpec,
  report: Report,
): Promise<TableColumn[]> {
  const place = report.at("table");
  const { kind } = session.login;
  const names = distinctNames(shape.columns.map(({ name }) => name));
  const columns: TableColumn[] = [];
  for (const [index, { name: own, type: stored }] of shape.columns.entries()) {
    const name = names[index] ?? own;
    const type =
      stored === PLAIN_NUMERIC
        ? await numericType(session, table, own, spec, report)
        : TYPE_MAPPINGS[kind].typeOf(stored);
    if (name !== own.trim())
      place.warn(`${quote(own)} is read as ${quote(name)}, since another column's name differs only in case.`);
    if (type) columns.push({ name, type, stored: { name: own, type: stored } });
    else
      place.error(
        `Column ${quote(own)} of ${tableTitle(table)} has ${ENGINE_TITLES[kind]}'s type ${stored}, which Mullion cannot read; add it to "leaveOut", or read a view that casts it.`,
      );
  }
  if (shape.columns.length === 0) place.error(`${tableTitle(table)} has no columns.`);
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
  const columns = await columnsOf(session, name, wanted, spec, report);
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

/** A fault in reaching a server is the connection's, whatever was being asked. */
export const serverProblem = (fault: Fault, path: string): Problem => ({
  path: fault instanceof ConnectionFault ? "connection" : path,
  severity: "error",
  message: fault.message,
  ...fault.problems[0],
});

let lastTime = 0;
const uniqueTime = (): number => (lastTime = Math.max(Date.now(), lastTime + 1));

/** Remembers each table that was found, and so every preview of it, until it is asked for afresh. */
export class TableSources {
  private readonly known = new Map<string, TableDescription>();

  constructor(private readonly servers: ServerSessions) {}

  async describe(spec: TableSpec, afresh: boolean): Promise<TableDescription> {
    let path = "connection";
    try {
      const key = digest([
        await this.servers.login(spec.connection),
        spec.schema,
        spec.table,
        spec.leaveOut,
        spec.longNumbers,
      ]);
      path = "table";
      const found =
        (!afresh && this.known.get(key)) || (await describe(await this.servers.session(spec.connection), spec));
      this.known.delete(key);
      if (found.table) this.known.set(key, found);
      return found;
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      return { problems: [serverProblem(error, path)] };
    }
  }

  forget(): void {
    this.known.clear();
  }
}
