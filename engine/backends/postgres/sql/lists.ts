// Making lists, and taking them apart.
import { fixedValue } from "../../../plan/expressions.ts";
import type { Refusal } from "../../../sql/dialect.ts";
import { callsOf } from "../../../sql/emulation/refusals.ts";
import { plainPattern } from "../../../sql/emulation/regexes.ts";
import { reuse } from "../../../sql/let-bindings.ts";
import { listWhere } from "../../../sql/lists.ts";
import { int, type OperationTable, plain, repeating } from "../../../sql/operations.ts";
import { cast, textLiteral } from "../../../sql/syntax.ts";
import { bind, byCodePoint } from "./primitives.ts";

/** The first parts, and then all the text after them. `separators` gives what stood between those. */
const withRest = (text: string, parts: string, most: string, separators: string): string =>
  reuse({ bind }, parts, (all) => {
    const first = `${all}[:${most} - 1]`;
    const rest = `substr(${text}, length(array_to_string(${first}, '')) + length(${separators}) + 1)`;
    return `CASE WHEN cardinality(${all}) > ${most} THEN array_append(${first}, ${rest}) ELSE ${all} END`;
  });

export const LIST_OPERATIONS: OperationTable = {
  split: repeating((text, separator, most) => {
    // Empty text would give no part at all.
    const parts = `CASE WHEN ${text} = '' THEN ARRAY[''] ELSE string_to_array(${text}, ${separator}) END`;
    return most ? withRest(text, parts, most, `repeat(${separator}, ${int(most)} - 1)`) : parts;
  }),
  regex_split(args, type, dialect) {
    const pattern = textLiteral(plainPattern(args[1]?.fixed ?? "") ?? "");
    return repeating((text, _, most) => {
      const parts = cast(`regexp_split_to_array(${byCodePoint(text)}, ${pattern})`, type);
      const matches = `ARRAY(SELECT (regexp_matches(${byCodePoint(text)}, ${pattern}, 'g'))[1] LIMIT ${most} - 1)`;
      return most ? withRest(text, parts, most, `array_to_string(${matches}, '')`) : parts;
    })(args, type, dialect);
  },
  append: plain((list, item) => `array_append(${list}, ${item})`),
  item: plain((list, place) => `(${list})[${place}]`),
  items_from: plain((list, place) => `(${list})[${place}:]`),
  list_where: listWhere(
    (items, conditions) =>
      `ARRAY(SELECT item FROM unnest(ARRAY[${items.join(", ")}], ARRAY[${conditions.join(", ")}]) WITH ORDINALITY AS items(item, wanted, place) WHERE wanted ORDER BY place)`,
  ),
};

/** PostgreSQL takes the longest match. Without groups, alternatives and lazy repeats, so does RE2. */
function hasChoices(pattern: string): boolean {
  const bare = pattern.replace(/\\.|\[\^?(?:\\.|[^\]\\])+\]/gs, "x");
  return /[(|]|[*+?}]\?/.test(bare);
}

export const SPLIT_REFUSAL: Refusal = {
  what: "a separator's pattern with groups, alternatives or lazy repeats",
  why: "it chooses among matches by another rule; list single characters as in `[,;]`",
  applies: callsOf(["regex_split"], ([, pattern]) => hasChoices(fixedValue(pattern) ?? "")),
};
