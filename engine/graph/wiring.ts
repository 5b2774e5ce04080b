import type { Project, ProjectNode } from "../../schemas/project.ts";

/** An entry of `inputs`: `read1`, or `filter1.rest` for a second output. */
export interface OutputRef {
  readonly node: string;
  readonly port?: string;
}

export function parseRef(text: string): OutputRef {
  const dot = text.indexOf(".");
  return dot < 0 ? { node: text } : { node: text.slice(0, dot), port: text.slice(dot + 1) };
}

export const printRef = ({ node, port }: OutputRef): string => (port ? `${node}.${port}` : node);

/** A node's inputs in port order, with null for an empty port and for an entry that cannot be read. */
export function inputsOf({ inputs }: ProjectNode): (OutputRef | null)[] {
  return Array.isArray(inputs) ? inputs.map((entry) => (typeof entry === "string" ? parseRef(entry) : null)) : [];
}

export const feedersOf = (node: ProjectNode): string[] =>
  inputsOf(node).flatMap((input) => (input ? [input.node] : []));

export const nodesById = (project: Project): Map<string, ProjectNode> =>
  new Map(project.nodes.map((node) => [node.id, node]));

/** The ids of every node that feeds these, however indirectly. A node is its own only in a cycle. */
export function ancestorsOf(
  nodes: ReadonlyMap<string, ProjectNode>,
  ids: string | readonly string[],
  feeders = feedersOf,
): Set<string> {
  const found = new Set<string>();
  const pending = [ids].flat();
  for (const next of pending) {
    const node = nodes.get(next);
    for (const feeder of node ? feeders(node) : []) {
      if (!found.has(feeder)) pending.push(feeder);
      found.add(feeder);
    }
  }
  return found;
}

/** This node's id, and those of every node that it feeds, however indirectly. */
export function withDescendants(project: Project, id: string): string[] {
  const found = new Set([id]);
  for (const each of found) for (const node of project.nodes) if (feedersOf(node).includes(each)) found.add(node.id);
  return [...found];
}

/** Orders the nodes so that each follows its inputs. Those in a cycle, or after one, are `stuck`. */
export function inRunOrder(project: Project): { ordered: ProjectNode[]; stuck: ProjectNode[] } {
  const consumers = new Map<string, ProjectNode[]>(project.nodes.map(({ id }) => [id, []]));
  const waiting = new Map<ProjectNode, number>();
  for (const node of project.nodes) {
    const feeders = feedersOf(node).filter((id) => consumers.has(id));
    for (const id of feeders) consumers.get(id)?.push(node);
    waiting.set(node, feeders.length);
  }
  const ordered = project.nodes.filter((node) => waiting.get(node) === 0);
  for (const { id } of ordered) {
    for (const consumer of consumers.get(id) ?? []) {
      const left = (waiting.get(consumer) ?? 0) - 1;
      waiting.set(consumer, left);
      if (left === 0) ordered.push(consumer);
    }
  }
  return { ordered, stuck: project.nodes.filter((node) => waiting.get(node) !== 0) };
}
