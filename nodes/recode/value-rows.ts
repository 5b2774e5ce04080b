// The rows of the form's table: the column's values, and the map's entries for values that it lacks.
import type { DataType } from "../../schemas/column-types.ts";
import { typedText } from "../../engine/plan/typed-values.ts";
import type { ValueCount } from "./counts.ts";
import { entryIndexes } from "./map-edits.ts";
import type { Entry } from "./settings.ts";
import { keyOf } from "./value-map.ts";

export interface ListedValue extends ValueCount {
  readonly key: string;
  /** What a search looks in. */
  readonly folded: string;
}

export interface ValueRow extends Omit<ListedValue, "count"> {
  /** Missing for an entry whose value is not among those listed. */
  readonly count?: number;
  /** Its entry's place in the map. */
  readonly index?: number;
}

export const searchForm = (text: string): string => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

export const listedValues = (counts: readonly ValueCount[], type: DataType): ListedValue[] =>
  counts.map(({ value, count }) => ({ value, count, key: keyOf(value, type) ?? value, folded: searchForm(value) }));

export function valueRows(values: readonly ListedValue[], map: readonly Entry[], type: DataType): ValueRow[] {
  const indexes = entryIndexes(map, type);
  const matched = new Set<number>();
  const rows = values.map((listed): ValueRow => {
    const index = indexes.get(listed.key);
    if (index === undefined) return listed;
    matched.add(index);
    return { ...listed, index };
  });
  const others = map.flatMap(({ from }, index) => {
    if (matched.has(index)) return [];
    const value = from === null ? "null" : typedText(from);
    return { key: `\0${index}`, value, folded: searchForm(value), index };
  });
  return [...rows, ...others];
}
