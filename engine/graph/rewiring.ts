// Edits that put a node into a chain, or take it out, and leave the chain whole.
import type { Project, ProjectNode } from "../../schemas/project.ts";
import { definitionOf, type NodeRegistry } from "./node-definition.ts";
import { connect, type InputRef } from "./edits.ts";
import { parseNode } from "./node-parsing.ts";
import { inputsOf, nodesById, type OutputRef } from "./wiring.ts";

export interface Wire {
  readonly from: OutputRef;
  readonly to: InputRef;
}

export const wiresOf = (project: Project): Wire[] =>
  project.nodes.flatMap((node) =>
    inputsOf(node).flatMap((from, port) => (from ? { from, to: { node: node.id, port } } : [])),
  );

/** Whether the node has an input to give and no wires yet. */
export function canSplice(project: Project, node: ProjectNode, registry: NodeRegistry): boolean {
  const isLoose = wiresOf(project).every(({ from, to }) => from.node !== node.id && to.node !== node.id);
  return isLoose && !!definitionOf(registry, node.type)?.inputs.length && !!parseNode(node, registry).settings;
}

/** Puts a node on the wire that ends at this port. */
export function splice(project: Project, id: string, to: InputRef, registry: NodeRegistry): Project {
  const target = nodesById(project).get(to.node);
  const from = target && inputsOf(target)[to.port];
  return connect(connect(project, from ?? null, { node: id, port: 0 }, registry), { node: id }, to, registry);
}

/** Wires around nodes that are about to go: what took a node's main output takes its first input. */
export function bypassed(project: Project, ids: ReadonlySet<string>, registry: NodeRegistry): Project {
  const nodes = nodesById(project);
  function beyond(from: OutputRef | null | undefined): OutputRef | null {
    for (let steps = 0; from && ids.has(from.node); steps++) {
      const node = nodes.get(from.node);
      // More steps than nodes is a cycle.
      from = node && !from.port && steps < ids.size ? inputsOf(node)[0] : null;
    }
    return from ?? null;
  }
  return wiresOf(project).reduce((current, { from, to }) => {
    const source = ids.has(from.node) && !ids.has(to.node) && beyond(from);
    const canRewire =
      source && source.node !== to.node && parseNode(nodes.get(to.node) as ProjectNode, registry).settings;
    return canRewire ? connect(current, source, to, registry) : current;
  }, project);
}

/** The input port that a wire dropped on the node itself should go to. */
export function freePort(node: ProjectNode, registry: NodeRegistry): number | undefined {
  const { inputs = [], takesMoreInputs } = definitionOf(registry, node.type) ?? {};
  const wired = inputsOf(node);
  const empty = [...wired, null].indexOf(null);
  return empty < inputs.length || takesMoreInputs ? empty : inputs.length === 1 ? 0 : undefined;
}
