import { Graph, layout } from "@dagrejs/dagre";
import { position, type Position, type Project, type ProjectNode } from "../../../schemas/project.ts";
import { valueAt } from "../../../engine/document/json.ts";
import { definitionOf } from "../../../engine/graph/contract.ts";
import { feedersOf, inRunOrder } from "../../../engine/graph/wiring.ts";
import { registry } from "../../../nodes/definitions.ts";
import { inputLabels, outputPorts } from "./flow.ts";

export const NODE_WIDTH = 200;
const NODE_HEIGHT = 104;
export const PORT_HEIGHT = 20;
const GAP = { x: 56, y: 24 };

export const rightOf = ({ x, y }: Position): Position => ({ x: x + NODE_WIDTH + GAP.x, y });

/** A card grows by a line for each port on a side that has several. */
export function heightOf(node: ProjectNode, project: Project): number {
  const ported = { node, definition: definitionOf(registry, node.type) };
  const listed = [inputLabels(ported), outputPorts(ported, project)].filter((ports) => ports.length > 1).flat();
  return NODE_HEIGHT + (listed.length && listed.length * PORT_HEIGHT + 6);
}

/** The wanted place, or the first below it where the node covers no other. */
export function freeSpot(
  node: ProjectNode,
  wanted: Position,
  project: Project,
  taken: ReadonlyMap<string, Position>,
): Position {
  const height = heightOf(node, project);
  const column = project.nodes
    .flatMap((other) => {
      const place = taken.get(other.id);
      return place && Math.abs(place.x - wanted.x) < NODE_WIDTH
        ? { top: place.y, bottom: place.y + heightOf(other, project) }
        : [];
    })
    .sort((a, b) => a.top - b.top);
  const y = column.reduce(
    (top, other) => (top < other.bottom && other.top < top + height ? other.bottom + GAP.y : top),
    wanted.y,
  );
  return { x: Math.round(wanted.x), y: Math.round(y) };
}

export function positionsOf(project: Project, automatic: ReadonlyMap<string, Position>): Map<string, Position> {
  return new Map(
    project.nodes.flatMap(({ id }) => {
      const found = position.safeParse(valueAt(project, ["layout", id])).data ?? automatic.get(id);
      return found ? [[id, found] as const] : [];
    }),
  );
}

function laidOut(project: Project): Map<string, Position> {
  // Prefixed, so that an id such as "constructor" is only a name.
  const key = (id: string): string => `#${id}`;
  const graph = new Graph().setGraph({ rankdir: "LR", ranksep: GAP.x, nodesep: GAP.y });
  for (const node of project.nodes) graph.setNode(key(node.id), { width: NODE_WIDTH, height: heightOf(node, project) });
  for (const node of project.nodes)
    for (const feeder of feedersOf(node)) if (graph.hasNode(key(feeder))) graph.setEdge(key(feeder), key(node.id), {});
  layout(graph);
  return new Map(
    project.nodes.map(({ id }) => {
      const { x, y, height } = graph.node(key(id)) as Position & { height: number };
      return [id, { x: x - NODE_WIDTH / 2, y: y - height / 2 }];
    }),
  );
}

/** Places for the nodes that the file gives none, clear of those that it does place. */
export function automaticPositions(project: Project): Map<string, Position> {
  const positions = positionsOf(project, new Map());
  if (positions.size === 0 && project.nodes.length > 0) return laidOut(project);
  const { ordered, stuck } = inRunOrder(project);
  for (const node of [...ordered, ...stuck].filter(({ id }) => !positions.has(id))) {
    const feeder = feedersOf(node).flatMap((id) => positions.get(id) ?? [])[0];
    positions.set(node.id, freeSpot(node, feeder ? rightOf(feeder) : { x: 0, y: 0 }, project, positions));
  }
  return positions;
}
