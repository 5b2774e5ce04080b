// Changes to a map, as the form makes them.
import type { DataType } from "../../schemas/column-types.ts";
import { storedValue } from "../../engine/plan/typed-values.ts";
import type { Entry } from "./settings.ts";
import { keyOf } from "./value-map.ts";

/** Where each value's first entry is, by its key. */
export function entryIndexes(map: readonly Entry[], type: DataType): Map<string, number> {
  const indexes = new Map<string, number>();
  map.forEach(({ from }, index) => {
    const key = keyOf(from, type);
    if (key !== undefined && !indexes.has(key)) indexes.set(key, index);
  });
  return indexes;
}

/** With a new value for each of these written ones. An entry that is there keeps its place. */
export function withEntries(
  map: readonly Entry[],
  pairs: readonly (readonly [from: string, to: string | null])[],
  type: DataType,
): Entry[] {
  const [entries, indexes] = [[...map], entryIndexes(map, type)];
  for (const [written, to] of pairs) {
    const from = storedValue(written, type.kind);
    const key = keyOf(from, type) ?? written;
    const index = indexes.get(key) ?? entries.length;
    entries[index] = { from, ...entries[index], to };
    indexes.set(key, index);
  }
  return entries;
}
