// Making lists, and taking them apart.
import { plainPattern } from "../../../sql/emulation/regexes.ts";
import { reuse } from "../../../sql/let-bindings.ts";
import { listWhere } from "../../../sql/lists.ts";
import { chain, named, plain, type OperationTable, repeating } from "../../../sql/operations.ts";
import { textLiteral } from "../../../sql/syntax.ts";
import { bind } from "./primitives.ts";

/** ARRAY[…] takes only 254 values, and long before that its code is too large for one Java method. */
const LONGEST_ARRAY = 50;

function arrayOf(items: readonly string[]): string {
  const blocks = Array.from({ length: Math.ceil(items.length / LONGEST_ARRAY) }, (_, index) =>
    items.slice(index * LONGEST_ARRAY, (index + 1) * LONGEST_ARRAY),
  );
  return chain(
    "||",
    blocks.map((block) => `ARRAY[${block.join(", ")}]`),
  );
}

export const LIST_OPERATIONS: OperationTable = {
  split: named("split"),
  regex_split(args, type, dialect) {
    const pattern = textLiteral(plainPattern(args[1]?.fixed ?? "", "\\z") ?? "");
    return repeating((text, _, most) => {
      const parts = `regexp_split(${text}, ${pattern})`;
      if (!most) return parts;
      return reuse({ bind }, parts, (all) => {
        const first = (list: string): string => `slice(${list}, 1, ${most} - 1)`;
        const passed = `array_join(${first(all)} || ${first(`regexp_extract_all(${text}, ${pattern})`)}, '')`;
        return `CASE WHEN cardinality(${all}) > ${most} THEN ${first(all)} || substr(${text}, length(${passed}) + 1) ELSE ${all} END`;
      });
    })(args, type, dialect);
  },
  item: named("element_at"),
  items_from: repeating((list, place) => `slice(${list}, ${place}, cardinality(${list}))`),
  append: plain((list, item) => `(${list} || ARRAY[${item}])`),
  list_where: listWhere(
    (items, conditions) =>
      `transform(filter(zip(${arrayOf(items)}, ${arrayOf(conditions)}), pair -> pair[2]), pair -> pair[1])`,
  ),
};
