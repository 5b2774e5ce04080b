// Copy and paste. A fragment is itself a project, so it can pass between tabs as text.
import type { Change } from "../../schemas/changes.ts";
import type { Json, JsonObject } from "../../schemas/json.ts";
import type { Position, Project } from "../../schemas/project.ts";
import { append, applyChanges, set } from "../document/changes.ts";
import { isJsonObject, valueAt } from "../document/json.ts";
import { EMPTY_PROJECT } from "../document/project.ts";
import { localDate, resolveEnvironment } from "../validation/environment.ts";
import { freeId, idsIn, moveNodes } from "./edits.ts";
import { definitionOf, type NodeRegistry } from "./node-definition.ts";
import { parseNode } from "./node-parsing.ts";
import { notesOf } from "./notes.ts";
import { parameterMentions } from "./parameter-mentions.ts";
import { inputsOf, printRef } from "./wiring.ts";

/** These nodes and notes, where they are, with the parameters that they mention. */
export function fragmentOf(
  project: Project,
  positions: ReadonlyMap<string, Position>,
  registry: NodeRegistry,
): Project {
  const nodes = project.nodes.filter(({ id }) => positions.has(id));
  const notes = notesOf(project).flatMap(({ id, index }) =>
    positions.has(id) ? [valueAt(project, ["notes", index]) ?? null] : [],
  );
  const { environment } = resolveEnvironment(project, new Map(), localDate());
  const used = new Set<unknown>(
    nodes.flatMap((node) => parameterMentions(node, environment, registry).map(({ name }) => name)),
  );
  // A node that cannot be read may use any.
  const hasOpaque = nodes.some((node) => !parseNode(node, registry).settings);
  const parameters = project.parameters?.filter(({ name }) => hasOpaque || used.has(name));
  const layout = Object.fromEntries([...positions.keys()].map((id) => [id, valueAt(project, ["layout", id])]));
  return moveNodes({ ...EMPTY_PROJECT, parameters, nodes, notes, layout }, positions);
}

export interface Pasting {
  /** Where each node and note of the fragment goes. */
  readonly positions: ReadonlyMap<string, Position>;
  /** Whether wires from nodes that were not copied still mean the same nodes. */
  readonly keepsWires: boolean;
}

/** Gives the project, and the ids that the fragment's nodes and notes have in it. */
export function pasted(
  project: Project,
  fragment: Project,
  { positions, keepsWires }: Pasting,
  registry: NodeRegistry,
): [Project, string[]] {
  const taken = idsIn(project);
  const own = new Set(project.nodes.map(({ id }) => id));
  const notes = notesOf(fragment);
  const ids = new Map<string, string>();
  for (const { id } of [...fragment.nodes, ...notes]) {
    const fresh = taken.has(id) ? freeId(project, id.replace(/\d+$/, ""), taken) : id;
    taken.add(fresh);
    ids.set(id, fresh);
  }
  const target = (id: string): string | undefined => ids.get(id) ?? (keepsWires && own.has(id) ? id : undefined);

  const nodes = fragment.nodes.map((node) => {
    const wires = inputsOf(node).flatMap((from, port) => {
      const source = from && target(from.node);
      return from ? set(["inputs", port], source ? printRef({ ...from, node: source }) : null) : [];
    });
    const mentions = (definitionOf(registry, node.type)?.nodeSettings ?? []).flatMap((key) => {
      const named = ids.get(String(node[key]));
      return named ? set([key], named) : [];
    });
    return append(["nodes"], applyChanges(node, [set(["id"], target(node.id)), ...wires, ...mentions]));
  });
  const copiedNotes = notes.map(({ id, index }) =>
    append(["notes"], { ...(valueAt(fragment, ["notes", index]) as JsonObject), id: ids.get(id) }),
  );
  const parameters = (fragment.parameters ?? []).filter(
    ({ name }) => !project.parameters?.some((each) => each.name === name),
  );
  const layout = [...ids].flatMap(([old, id]): Change[] => {
    const entry: Json | undefined = valueAt(fragment, ["layout", old]);
    return isJsonObject(entry) ? [set(["layout", id], entry)] : [];
  });
  const grown = applyChanges(project, [
    ...nodes,
    ...copiedNotes,
    ...parameters.map((each) => append(["parameters"], each)),
    ...layout,
  ]);
  const places = [...positions].flatMap(([old, place]) =>
    ids.has(old) ? [[ids.get(old) as string, place] as const] : [],
  );
  return [moveNodes(grown, new Map(places)), [...ids.values()]];
}
