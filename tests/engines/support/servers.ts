// The servers that `with-servers.js` has started. Tests reach them with clients of their own too, not only Mullion's.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";
import { Trino } from "trino-client";
import { Connections } from "../../../engine/backends/connections.ts";
import { CONNECTIONS_FILE } from "../../../schemas/tables.ts";
import { PASSWORD } from "../servers/common.js";

export const SERVERS = JSON.parse(process.env.MULLION_TEST_SERVERS ?? "{}");
export const KINDS = ["postgres", "trino"];
export const ENTRIES = Object.values(SERVERS).map(({ connection }) => connection);

export function connectionsOf(entries) {
  const folder = mkdtempSync(join(tmpdir(), "mullion-connections-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  writeFileSync(join(folder, CONNECTIONS_FILE), JSON.stringify(entries));
  return new Connections([join(folder, CONNECTIONS_FILE)]);
}

async function askPostgres(text) {
  const options = "-c DateStyle=ISO -c TimeZone=UTC -c extra_float_digits=1";
  const client = new pg.Client({
    ...SERVERS.postgres.connection,
    password: PASSWORD,
    options,
    types: { getTypeParser: () => String },
  });
  await client.connect();
  const results = await client.query({ text, rowMode: "array" }).finally(() => client.end());
  return [results].flat().at(-1).rows;
}

async function askTrino(sql) {
  const { host, port, user } = SERVERS.trino.connection;
  const client = Trino.create({
    server: `http://${host}:${port}`,
    catalog: "hive",
    schema: "default",
    session: { "hive.timestamp_precision": "MICROSECONDS" },
    extraHeaders: { "X-Trino-User": user, "X-Trino-Client-Capabilities": "PARAMETRIC_DATETIME" },
  });
  const rows = [];
  for await (const { data = [], error } of await client.query(sql)) {
    if (error) throw new Error(error.message);
    rows.push(...data.map((row) => row.map((cell) => (cell === null ? null : String(cell)))));
  }
  return rows;
}

/** The rows of the last statement, as text. */
export async function ask(kind, ...statements) {
  let rows;
  for (const sql of statements) rows = await (kind === "trino" ? askTrino : askPostgres)(sql);
  return rows;
}

let count = 0;
const RUN = Math.random().toString(36).slice(2, 8);
export const freshName = (stem = "t") => `${stem}_${RUN}_${++count}`;

/** Makes a table of a query's rows, and gives its name. */
export async function made(kind, query) {
  const name = freshName();
  await ask(kind, `CREATE TABLE ${name} AS ${query}`);
  return name;
}
