import type { Cell, Column } from "../../schemas/column-types.ts";

/** Names that differ only in case clash, as they do in most databases and spreadsheets. */
export const foldName = (name: string): string => name.toLowerCase();

/** `wanted`, or the first of `wanted_2`, `wanted_3`… that clashes with nothing taken. */
export function freeName(wanted: string, taken: Iterable<string>): string {
  const folded = new Set([...taken].map(foldName));
  let name = wanted;
  for (let suffix = 2; folded.has(foldName(name)); suffix++) name = `${wanted}_${suffix}`;
  return name;
}

export const namesOf = (columns: readonly Pick<Column, "name">[]): string[] => columns.map(({ name }) => name);

/** A row's cells, under its columns' names. */
export const cellsByName = (columns: readonly Pick<Column, "name">[], cells: readonly Cell[]): Map<string, Cell> =>
  new Map(columns.map(({ name }, index) => [name, cells[index] ?? null]));
