import { Graph, layout } from "@dagrejs/dagre";
import { position, type Position, type Project, type ProjectNode } from "../../../schemas/project.ts";
import { valueAt } from "../../../engine/document/json.ts";
import { definitionOf } from "../../../engine/graph/node-definition.ts";
import { moveNodes } from "../../../engine/graph/edits.ts";
import { notesOf } from "../../../engine/graph/notes.ts";
import { ancestorsOf, feedersOf, inputsOf, inRunOrder, nodesById } from "../../../engine/graph/wiring.ts";
import { registry } from "../../../nodes/registry.ts";
import { inputLabels, outputPorts } from "./flow.ts";

export const NODE_WIDTH = 200;
const NODE_HEIGHT = 104;
const PORT_HEIGHT = 20;
const NOTE = { lineLength: 20, lineHeight: 19, leastRows: 3, margins: 36 };
const GAP = { x: 56, y: 24 };
/** The gap between rows of nodes, with room for a wire that runs backwards. */
const ROW_GAP = 56;

export const rightOf = ({ x, y }: Position): Position => ({ x: x + NODE_WIDTH + GAP.x, y });

/** The most lines that a note shows. It errs high, so that a layout can be made before anything is measured. */
export function noteRows(text: string): number {
  const rows = text.split("\n").map((line) => Math.ceil((line.length || 1) / NOTE.lineLength));
  return Math.max(
    NOTE.leastRows,
    rows.reduce((sum, count) => sum + count),
  );
}

/** A card grows by a line for each port on its side with most, if that has several, and a note with its text. */
export function heightOf(node: ProjectNode, project: Project): number {
  const note = node.type === undefined && notesOf(project).find(({ id }) => id === node.id);
  if (note) return NOTE.margins + noteRows(note.text) * NOTE.lineHeight;
  const ported = { node, definition: definitionOf(registry, node.type) };
  const lines = Math.max(inputLabels(ported).length, outputPorts(ported, project).length);
  return NODE_HEIGHT + (lines > 1 ? lines * PORT_HEIGHT + 6 : 0);
}

/** Where a node goes that takes a second output: lower, so that its wire does not cross the first output's. */
export const belowRightOf = ({ x, y }: Position): Position =>
  rightOf({ x, y: y + NODE_HEIGHT + 2 * PORT_HEIGHT + 2 * GAP.y });

const nodesAndNotes = (project: Project): ProjectNode[] => [
  ...project.nodes,
  ...notesOf(project).map(({ id }) => ({ id })),
];

/** The wanted place, or the first below it where the node covers no other. */
export function freeSpot(
  node: ProjectNode,
  wanted: Position,
  project: Project,
  taken: ReadonlyMap<string, Position>,
): Position {
  const height = heightOf(node, project);
  const column = nodesAndNotes(project)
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

/** The positions of both nodes and notes. */
export function positionsOf(project: Project, autoPositions: ReadonlyMap<string, Position>): Map<string, Position> {
  return new Map(
    [...project.nodes, ...notesOf(project)].flatMap(({ id }) => {
      const found = position.safeParse(valueAt(project, ["layout", id])).data ?? autoPositions.get(id);
      return found ? [[id, found] as const] : [];
    }),
  );
}

/** Automatic places depend on the saved ones, so an edit that saves one must save all, or the rest would move on reopening. */
export function withPlacesKept(before: Project, after: Project, autoPositions: ReadonlyMap<string, Position>): Project {
  if (after.layout === before.layout) return after;
  const saved = positionsOf(after, new Map());
  return moveNodes(after, new Map([...positionsOf(after, autoPositions)].filter(([id]) => !saved.has(id))));
}

/** Moves a block down, whole, until it covers nothing. */
export function clearOf(
  block: ReadonlyMap<string, Position>,
  project: Project,
  taken: ReadonlyMap<string, Position>,
): Map<string, Position> {
  const heights = new Map(nodesAndNotes(project).map((node) => [node.id, heightOf(node, project)]));
  const covers = ({ x, y }: Position): boolean =>
    [...taken].some(
      ([id, other]) =>
        Math.abs(other.x - x) < NODE_WIDTH &&
        y < other.y + (heights.get(id) ?? NODE_HEIGHT) + GAP.y &&
        other.y < y + NODE_HEIGHT + 2 * GAP.y,
    );
  for (let down = 0; ; down += GAP.y) {
    const moved = [...block].map(([id, { x, y }]) => [id, { x, y: y + down }] as const);
    if (!moved.some(([, place]) => covers(place))) return new Map(moved);
  }
}

/** Puts a node that has been spliced in clear of its input, and pushes along whatever is then in its way. */
export function madeRoom(project: Project, id: string, positions: ReadonlyMap<string, Position>): Project {
  const nodes = nodesById(project);
  const node = nodes.get(id);
  const [own, before] = [id, node && feedersOf(node)[0]].map((each) => positions.get(each ?? ""));
  if (!own || !before || Math.abs(before.y - own.y) >= NODE_HEIGHT) return project;
  const place = { x: Math.max(own.x, rightOf(before).x), y: Math.abs(before.y - own.y) < GAP.y ? before.y : own.y };
  const later = [...positions].filter(
    ([other, { x, y }]) => x > before.x && Math.abs(y - place.y) < NODE_HEIGHT && ancestorsOf(nodes, other).has(id),
  );
  const push = Math.max(0, ...later.map(([, { x }]) => rightOf(place).x - x));
  return moveNodes(
    project,
    new Map([[id, place], ...later.map(([other, { x, y }]) => [other, { x: x + push, y }] as const)]),
  );
}

/** Breaks a long line of nodes into rows, so that it can be read when it is fitted to the view. */
function wrapped(places: ReadonlyMap<ProjectNode, Position>, project: Project): Map<string, Position> {
  const step = NODE_WIDTH + GAP.x;
  const columns = 1 + Math.max(...[...places.values()].map(({ x }) => Math.round(x / step)));
  const height = Math.max(...[...places].map(([node, { y }]) => y + heightOf(node, project)));
  const rows = columns <= 4 ? 1 : Math.max(1, Math.round(Math.sqrt((columns * step) / (height + ROW_GAP) / 2.2)));
  const across = Math.ceil(columns / rows);
  const result = new Map<string, Position>();
  for (let row = 0, top = 0; row < rows; row++) {
    const own = [...places].filter(([, { x }]) => Math.floor(Math.round(x / step) / across) === row);
    if (own.length === 0) break;
    const least = Math.min(...own.map(([, { y }]) => y));
    for (const [{ id }, { x, y }] of own)
      result.set(id, { x: (Math.round(x / step) % across) * step, y: Math.round(top + y - least) });
    top += Math.max(...own.map(([node, { y }]) => y + heightOf(node, project))) - least + ROW_GAP;
  }
  return result;
}

/** Lays out every node afresh. A note moves only if it would be covered. */
export function withAutoLayout(project: Project): Project {
  const before = positionsOf(project, new Map());
  const places = laidOut(project);
  for (const { id } of notesOf(project))
    places.set(id, freeSpot({ id }, before.get(id) ?? { x: 0, y: 0 }, project, places));
  return moveNodes(project, places);
}

function laidOut(project: Project): Map<string, Position> {
  // Prefixed, so that an id such as "constructor" is only a name.
  const key = (id: string): string => `#${id}`;
  const graph = new Graph().setGraph({ rankdir: "LR", ranksep: GAP.x, nodesep: GAP.y });
  // As much room above a tall card as its ports take below, so that titles line up and wires run straight.
  for (const node of project.nodes)
    graph.setNode(key(node.id), { width: NODE_WIDTH, height: 2 * heightOf(node, project) - NODE_HEIGHT });
  for (const node of project.nodes)
    for (const feeder of feedersOf(node)) if (graph.hasNode(key(feeder))) graph.setEdge(key(feeder), key(node.id), {});
  const inOrder = (ids: readonly string[]): { left: string; right: string }[] => {
    const keys = [...new Set(ids)].map(key).filter((each) => graph.hasNode(each));
    return keys.slice(1).map((right, index) => ({ left: keys[index] as string, right }));
  };
  // Feeders and takers keep the order of their ports, or the wires into a Join and out of a Filter would cross.
  const ofInputs = project.nodes.flatMap((node) => inOrder(feedersOf(node)));
  const wires = project.nodes.flatMap((node) =>
    inputsOf(node).flatMap((from) => (from ? { ...from, taker: node.id } : [])),
  );
  const ofOutputs = wires
    .filter(({ port }) => port)
    .flatMap((second) =>
      wires
        .filter(({ node, port }) => node === second.node && !port)
        .flatMap((first) => inOrder([first.taker, second.taker])),
    );
  for (const constraints of [[...ofInputs, ...ofOutputs], ofInputs, []])
    try {
      layout(graph, { constraints });
      break;
    } catch (error) {
      // Dagre throws when the orders cannot all hold, as when two Joins take the same pair either way round.
      if (constraints.length === 0) throw error;
    }
  const places = project.nodes.map((node) => {
    const { x, y } = graph.node(key(node.id)) as Position;
    return [node, { x: x - NODE_WIDTH / 2, y: y - NODE_HEIGHT / 2 }] as const;
  });
  return wrapped(new Map(places), project);
}

/** Places for the nodes that the file gives none, clear of those that it does place. */
export function automaticPositions(project: Project): Map<string, Position> {
  const positions = positionsOf(project, new Map());
  if (project.nodes.length > 0 && !project.nodes.some(({ id }) => positions.has(id)))
    for (const [id, place] of laidOut(project)) positions.set(id, place);
  const { ordered, stuck } = inRunOrder(project);
  for (const node of [...ordered, ...stuck, ...notesOf(project).map(({ id }) => ({ id }))].filter(
    ({ id }) => !positions.has(id),
  )) {
    const feeder = feedersOf(node).flatMap((id) => positions.get(id) ?? [])[0];
    positions.set(node.id, freeSpot(node, feeder ? rightOf(feeder) : { x: 0, y: 0 }, project, positions));
  }
  return positions;
}
