// Making lists, and taking them apart.
import { listWhere } from "../../../sql/lists.ts";
import { plain, repeating } from "../../../sql/operations.ts";
import type { Unnesting } from "../../../sql/unnest.ts";
import { reuse } from "./lambdas.ts";

/** The first parts, and then all the text after them. `separators` gives what stood between those. */
const withRest = (text: string, parts: string, most: string, separators: string): string =>
  reuse(parts, (all) => {
    const first = `${all}[:${most} - 1]`;
    const rest = `substring(${text}, length(array_to_string(${first}, '')) + length(${separators}) + 1)`;
    return `CASE WHEN len(${all}) > ${most} THEN list_append(${first}, ${rest}) ELSE ${all} END`;
  });

export const LIST_OPERATIONS = {
  split: repeating((text, separator, most) => {
    const parts = `string_split(${text}, ${separator})`;
    return most ? withRest(text, parts, most, `repeat(${separator}, ${most} - 1)`) : parts;
  }),
  regex_split: repeating((text, pattern, most) => {
    const parts = `string_split_regex(${text}, ${pattern})`;
    const separators = `array_to_string(regexp_extract_all(${text}, ${pattern})[:${most} - 1], '')`;
    return most ? withRest(text, parts, most, separators) : parts;
  }),
  append: plain((list, item) => `list_append(${list}, ${item})`),
  item: plain((list, place) => `list_extract(${list}, ${place})`),
  items_from: plain((list, place) => `list_slice(${list}, ${place}, -1)`),
  list_where: listWhere((items, conditions) => `list_where([${items.join(", ")}], [${conditions.join(", ")}])`),
};

export function unnested({ from, lists, counter }: Unnesting): string {
  const items = lists.map(({ list, item }) => `unnest(${list}) AS ${item}`);
  const length = `len(${lists[0]?.list})`;
  const places = `CASE WHEN ${length} > 0 THEN generate_series(1, ${length}) ELSE [NULL] END`;
  return `(SELECT *, ${items.join(", ")}, unnest(${places}) AS ${counter} FROM ${from})`;
}
