import { Graph, layout } from "@dagrejs/dagre";
import { position, type Position, type Project } from "../../../schemas/project.ts";
import { valueAt } from "../../../engine/document/json.ts";
import { feedersOf, inRunOrder } from "../../../engine/graph/wiring.ts";

export const NODE_WIDTH = 200;
export const NODE_HEIGHT = 104;
const GAP = { x: 56, y: 24 };

export const rightOf = ({ x, y }: Position): Position => ({ x: x + NODE_WIDTH + GAP.x, y });

/** The wanted place, or the first below it that covers no node. */
export function freeSpot(wanted: Position, taken: Iterable<Position>): Position {
  const column = [...taken].filter(({ x }) => Math.abs(x - wanted.x) < NODE_WIDTH).sort((a, b) => a.y - b.y);
  const y = column.reduce(
    (top, other) => (Math.abs(other.y - top) < NODE_HEIGHT ? other.y + NODE_HEIGHT + GAP.y : top),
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
  for (const { id } of project.nodes) graph.setNode(key(id), { width: NODE_WIDTH, height: NODE_HEIGHT });
  for (const node of project.nodes)
    for (const feeder of feedersOf(node)) if (graph.hasNode(key(feeder))) graph.setEdge(key(feeder), key(node.id), {});
  layout(graph);
  return new Map(
    project.nodes.map(({ id }) => {
      const { x, y } = graph.node(key(id)) as Position;
      return [id, { x: x - NODE_WIDTH / 2, y: y - NODE_HEIGHT / 2 }];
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
    positions.set(node.id, freeSpot(feeder ? rightOf(feeder) : { x: 0, y: 0 }, positions.values()));
  }
  return positions;
}
