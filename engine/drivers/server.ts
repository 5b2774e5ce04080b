import type { Cell, Column } from "../../schemas/column.ts";
import { type Connection, type ServerColumn, type TableName, type TableSpec, usualPort } from "../../schemas/tables.ts";

export interface Login extends Connection {
  password(): string | undefined;
}

export const endpointOf = (known: Connection): string =>
  `${known.host.includes(":") ? `[${known.host}]` : known.host}:${known.port ?? usualPort(known)}`;

export interface TableShape {
  /** `declared` is the type as a cast must name it. */
  readonly columns: readonly (ServerColumn & { readonly declared: string })[];
  readonly primaryKey: readonly string[];
}

/** Has DuckDB write rows to a working file, with this select list and these COPY options, and gives its path. */
export type RowExport = (list: string, options: string) => Promise<string>;

/** One job's use of a database server, a statement at a time. */
export interface ServerSession {
  readonly login: Login;
  /** Whether what is written stays unseen until `commit`, and can be taken back. */
  readonly hasTransactions: boolean;

  version(): Promise<string>;
  schemas(): Promise<string[]>;
  tables(schema: string): Promise<string[]>;
  /** The table's full name, as the server would take the spec, and its shape if it is there. */
  find(spec: TableSpec): Promise<TableName & { readonly shape?: TableShape }>;

  /** For a query whose columns are all text. */
  cells(sql: string): Promise<Cell[][]>;
  /** Streams such a query's rows into a CSV file, in which only an unquoted empty field is null. */
  download(sql: string, path: string): Promise<void>;

  /** Runs a statement that changes something, and gives the number of rows that it wrote. */
  change(sql: string): Promise<number>;
  /** Makes an empty working table, which goes when the session closes, and gives its name as SQL. */
  stage(target: TableName, columns: readonly Column[]): Promise<string>;
  upload(stage: string, columns: readonly Column[], exported: RowExport): Promise<number>;
  /** Makes the working table the target, in place of any that is there. */
  publish(stage: string, target: TableName, exists: boolean): Promise<void>;
  commit(): Promise<void>;

  /** Stops the running statement on the server, and discards whatever was not committed. It never fails. */
  close(): Promise<void>;
}

/** The clients are loaded on demand, so that a project of files does not wait for them. */
export async function openServer(login: Login, mayWrite = false): Promise<ServerSession> {
  if (login.kind === "trino") return new (await import("./trino/session.ts")).TrinoSession(login);
  return new (await import("./postgres/session.ts")).PostgresSession(login, mayWrite);
}

export async function withServer<T>(login: Login, work: (session: ServerSession) => Promise<T>): Promise<T> {
  const session = await openServer(login);
  return work(session).finally(() => session.close());
}
