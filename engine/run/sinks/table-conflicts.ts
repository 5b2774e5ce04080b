import type { Storage } from "../../backends/server-session.ts";
import { Fault } from "../../errors.ts";
import type { NodeAnalysis } from "../../graph/node-analysis.ts";
import { quote } from "../../message-text.ts";
import { ServerSessions } from "../server-sessions.ts";
import { tableTitle } from "../sources/tables.ts";

/** Who uses which tables in a run. The servers say, since only they know what lies behind a name. */
export class TableUsers {
  private readonly users = new Map<string, string>();

  add(storage: readonly Storage[], user: string): void {
    for (const each of storage) if (!this.users.has(keyOf(each))) this.users.set(keyOf(each), user);
  }

  /** The storage starts with the target itself. */
  requireFree(storage: readonly Storage[]): void {
    const [target] = storage;
    const shared = storage.find((each) => this.users.has(keyOf(each)));
    if (!target || !shared) return;
    const [title, part] = [tableTitle(target), tableTitle(shared)];
    const subject = title === part ? title : `${title} has rows in ${part}, which`;
    throw new Fault(
      `${subject} is ${this.users.get(keyOf(shared))}, so it cannot be written here; choose another table.`,
    );
  }
}

const keyOf = ({ server, schema, name }: Storage): string => JSON.stringify([server, schema, name]);

/** The tables that these nodes read, before any row has been. */
export async function tablesRead(servers: ServerSessions, nodes: readonly NodeAnalysis[]): Promise<TableUsers> {
  const users = new TableUsers();
  for (const { node, table: { table } = {} } of nodes)
    if (table)
      users.add(await (await servers.session(table.connection)).storageOf(table, "read"), `read by ${node.id}`);
  return users;
}

/** The tables that computing the rows has in fact read. */
export async function tablesReached(servers: ServerSessions, nodes: readonly NodeAnalysis[]): Promise<TableUsers> {
  const users = new TableUsers();
  for (const connection of new Set(nodes.flatMap(({ table }) => table?.table?.connection ?? [])))
    users.add(await (await servers.session(connection)).storageRead(), `read through ${quote(connection)} in this run`);
  return users;
}
