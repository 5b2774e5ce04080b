import type { Column } from "../../schemas/column-types.ts";
import { namesOf } from "../../engine/plan/column-names.ts";

/** Picked columns come before the others, so those up to the last renamed one are picked too. */
export function renamingInPlace(
  columns: readonly Column[],
  names: ReadonlyMap<string, string>,
): { columns: { column: string; name?: string }[]; keepOthers: true } {
  const picked = namesOf(columns.slice(0, columns.findLastIndex(({ name }) => names.has(name)) + 1));
  return {
    columns: picked.map((column) => ({ column, ...(names.has(column) && { name: names.get(column) }) })),
    keepOthers: true,
  };
}
