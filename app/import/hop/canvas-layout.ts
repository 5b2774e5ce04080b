// Hop's icons are small, and a step may become several cards, so its canvas is stretched into a grid that keeps
// what is left of what, and what is above.
import type { Position, ProjectNode } from "../../../schemas/project.ts";
import { feedersOf } from "../../../engine/graph/wiring.ts";

export interface Placed extends Position {
  readonly nodes: readonly ProjectNode[];
}

const COLUMN = 256;
const ROW = 184;
const LONGEST_LINE = 4;
/** Steps this close were meant to be in line. */
const NEAR = 40;

/** Numbers the lines that these coordinates fall on. */
function linesOf(coordinates: readonly number[]): Map<number, number> {
  const lines = new Map<number, number>();
  let [start, line] = [-Infinity, -1];
  for (const coordinate of coordinates.toSorted((a, b) => a - b)) {
    if (coordinate - start > NEAR) [start, line] = [coordinate, line + 1];
    lines.set(coordinate, line);
  }
  return lines;
}

/** A step's own cards: branches one above another, and a long line in several. */
function blockOf(nodes: readonly ProjectNode[]): (Position & { id: string })[] {
  const depths = new Map<string, number>();
  for (const node of nodes)
    depths.set(node.id, Math.max(0, ...feedersOf(node).map((id) => (depths.get(id) ?? -1) + 1)));
  const cards: (Position & { id: string })[] = [];
  let top = 0;
  for (let depth = 0; cards.length < nodes.length; depth++) {
    if (depth % LONGEST_LINE === 0) top = extent(cards, "y");
    const level = nodes.filter(({ id }) => depths.get(id) === depth);
    cards.push(...level.map(({ id }, index) => ({ id, x: depth % LONGEST_LINE, y: top + index })));
  }
  return cards;
}

const extent = (cards: readonly Position[], axis: keyof Position): number =>
  Math.max(0, ...cards.map((card) => card[axis] + 1));
const startOf = (sizes: readonly number[], line: number): number =>
  sizes.slice(0, line).reduce((sum, size) => sum + size, 0);

export function canvasLayoutOf(items: readonly Placed[]): Record<string, Position> {
  const [columns, rows] = [linesOf(items.map(({ x }) => x)), linesOf(items.map(({ y }) => y))];
  const [widths, heights]: [number[], number[]] = [[], []];
  const filled = new Map<string, number>();
  const cards = items.flatMap(({ x, y, nodes }) => {
    const [column = 0, row = 0] = [columns.get(x), rows.get(y)];
    const top = filled.get(`${column} ${row}`) ?? 0;
    const block = blockOf(nodes).map((card) => ({ ...card, y: card.y + top, column, row }));
    filled.set(`${column} ${row}`, extent(block, "y"));
    widths[column] = Math.max(widths[column] ?? 0, extent(block, "x"));
    heights[row] = Math.max(heights[row] ?? 0, extent(block, "y"));
    return block;
  });
  return Object.fromEntries(
    cards.map(({ id, x, y, column, row }) => [
      id,
      { x: (startOf(widths, column) + x) * COLUMN, y: (startOf(heights, row) + y) * ROW },
    ]),
  );
}
