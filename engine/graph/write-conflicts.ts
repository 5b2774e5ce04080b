// A run may not write what it reads, nor write one thing twice.
import type { Sink, Source } from "../../schemas/endpoints.ts";
import type { TableSpec } from "../../schemas/tables.ts";
import { pathKey, wouldRead } from "../filesystem/globs.ts";
import { quote } from "../message-text.ts";

/** The setting that names each kind of sink. */
export const SINK_SETTINGS: Record<Sink["kind"], string> = { file: "path", table: "table" };

/** A file or a table. Equal keys mean the same one. */
export interface Resource {
  readonly key: string;
  readonly title: string;
}

/**
 * Who uses each file or table. Validation keys them by their names as written; a run does so again by real path, and
 * by what the server says lies behind a name.
 */
export class ResourceUsers {
  private readonly users = new Map<string, string>();

  constructor(private readonly kind: Sink["kind"]) {}

  /** `use` goes on from "It is …", as "read by read1" does. */
  add(keys: readonly string[], use: string): void {
    for (const key of keys) if (!this.users.has(key)) this.users.set(key, use);
  }

  /** Why a sink may not be written. `parts` are the sink itself, and then whatever holds its rows. */
  conflictWith(parts: readonly Resource[]): string | undefined {
    const [sink] = parts;
    const used = parts.find(({ key }) => this.users.has(key));
    if (!sink || !used) return undefined;
    const subject =
      sink.title === used.title ? quote(sink.title) : `${quote(sink.title)} has rows in ${quote(used.title)}, which`;
    return `${subject} is ${this.users.get(used.key)}, so it cannot be written here; choose another ${SINK_SETTINGS[this.kind]}.`;
  }

  /** Takes the sink for a node, or says why it cannot. */
  claim(parts: readonly Resource[], node: string): string | undefined {
    const conflict = this.conflictWith(parts);
    if (!conflict)
      this.add(
        parts.map(({ key }) => key),
        `written by ${node}`,
      );
    return conflict;
  }
}

export type SinkUsers = Record<Sink["kind"], ResourceUsers>;

const tableKey = ({ connection, schema, table }: TableSpec): string => JSON.stringify([connection, schema, table]);

function resourceOf(sink: Sink): Resource {
  switch (sink.kind) {
    case "file":
      return { key: pathKey(sink.path), title: sink.path };
    case "table":
      return { key: tableKey(sink), title: sink.table };
  }
}

function readsFrom(source: Source, sink: Sink): boolean {
  switch (source.kind) {
    case "file":
      return sink.kind === "file" && wouldRead(source, sink.path);
    case "table":
      return sink.kind === "table" && tableKey(source) === tableKey(sink);
  }
}

/** The conflicts that the settings alone show, by node id. */
export function writeConflicts(nodes: readonly { id: string; source?: Source; sink?: Sink }[]): Map<string, string> {
  const users: SinkUsers = { file: new ResourceUsers("file"), table: new ResourceUsers("table") };
  const conflicts = new Map<string, string>();
  for (const { id, sink } of nodes) {
    if (!sink) continue;
    const resource = resourceOf(sink);
    const reader = nodes.find(({ source }) => source && readsFrom(source, sink));
    if (reader) users[sink.kind].add([resource.key], `read by ${reader.id}`);
    const conflict = users[sink.kind].claim([resource], id);
    if (conflict) conflicts.set(id, conflict);
  }
  return conflicts;
}
