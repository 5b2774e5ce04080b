import type { ProjectNode } from "../../schemas/project.ts";
import type { TableSpec } from "../../schemas/tables.ts";
import { pathKey, wouldRead } from "../filesystem/globs.ts";
import { quote } from "../message-text.ts";
import type { Endpoints } from "./node-analysis.ts";

const tableKey = ({ connection, schema, table }: TableSpec): string => JSON.stringify([connection, schema, table]);

/** Why a node may not write what it names: the project reads it, or an earlier node writes it. */
export function writeConflicts(nodes: ReadonlyMap<ProjectNode, Endpoints>): Map<ProjectNode, string> {
  const readers = [...nodes].flatMap(([{ id }, { reads }]) => (reads ? { id, reads } : []));
  const users = new Map<string, string>();
  for (const [{ id }, { readsTable }] of nodes) if (readsTable) users.set(tableKey(readsTable), `read by ${id}`);
  const clashes = new Map<ProjectNode, string>();
  for (const [node, { writes, writesTable }] of nodes) {
    const key = writes ? pathKey(writes.path) : writesTable && tableKey(writesTable);
    if (key === undefined) continue;
    const reader = writes && readers.find(({ reads }) => wouldRead(reads, writes.path));
    const user = reader ? `read by ${reader.id}` : users.get(key);
    const name = quote(writes?.path ?? writesTable?.table ?? "");
    if (user)
      clashes.set(
        node,
        `${name} is ${user}, so it cannot be written here; choose another ${writes ? "path" : "table"}.`,
      );
    else users.set(key, `written by ${node.id}`);
  }
  return clashes;
}
