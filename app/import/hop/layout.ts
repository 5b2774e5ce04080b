// Hop's icons are small, and a step may become several cards, so its canvas is stretched into a grid that keeps
// what is left of what, and what is above.
import type { Position } from "../../../schemas/project.ts";

export interface Placed extends Position {
  readonly ids: readonly string[];
}

const COLUMN = 256;
const ROW = 184;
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

export function layoutOf(items: readonly Placed[]): Record<string, Position> {
  const [columns, rows] = [linesOf(items.map(({ x }) => x)), linesOf(items.map(({ y }) => y))];
  const widths: number[] = [];
  for (const { x, ids } of items) {
    const column = columns.get(x) ?? 0;
    widths[column] = Math.max(widths[column] ?? 0, ids.length);
  }
  const taken = new Set<string>();
  const places = items.flatMap(({ x, y, ids }) => {
    const column = columns.get(x) ?? 0;
    let row = rows.get(y) ?? 0;
    while (taken.has(`${column} ${row}`)) row++;
    taken.add(`${column} ${row}`);
    const left = widths.slice(0, column).reduce((sum, width) => sum + width, 0);
    return ids.map((id, index) => [id, { x: (left + index) * COLUMN, y: row * ROW }] as const);
  });
  return Object.fromEntries(places);
}
