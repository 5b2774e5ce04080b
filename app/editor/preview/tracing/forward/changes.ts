// What a node did to a row's values, going by the rows that came in.
import type { Cell } from "../../../../../schemas/column-types.ts";
import type { ReachedRows } from "../../../../../schemas/journey.ts";

export interface NamedCell {
  readonly name: string;
  readonly value: Cell;
  /** Whether the node added or changed it. */
  readonly isNew: boolean;
}

/** The new values, and then the others if the row has lost columns. None if it is unchanged, and all if none came in. */
export function changesIn(
  { columns }: ReachedRows,
  cells: readonly Cell[],
  arrived: readonly ReachedRows[],
): NamedCell[] {
  const all = columns.map(({ name, type }, index): NamedCell => {
    const value = cells[index] ?? null;
    const isOld = arrived.some((before) => {
      const place = before.columns.findIndex((each) => each.name === name && each.type.kind === type.kind);
      return before.rows.some((row) => row.cells[place] === value);
    });
    return { name, value, isNew: arrived.length > 0 && !isOld };
  });
  const names = new Set(columns.map(({ name }) => name));
  const isWhole = arrived.length > 0 && arrived.every((before) => before.columns.every(({ name }) => names.has(name)));
  return [...all.filter(({ isNew }) => isNew), ...(isWhole ? [] : all.filter(({ isNew }) => !isNew))];
}
