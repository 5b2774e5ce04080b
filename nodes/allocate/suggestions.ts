// The settings that the form offers to start from.
import type { Column } from "../../schemas/column-types.ts";
import type { SortKey } from "../../schemas/window.ts";
import { commonType } from "../../engine/plan/type-rules.ts";
import { roleOf, timeOrder, withRole, wordsOf } from "../shared/column-roles.ts";
import { likelyPair, type Side as Input } from "../shared/likely-pairs.ts";
import { namesThings } from "./row-names.ts";
import type { AllocateSettings, BySide, SideSettings } from "./settings.ts";

/** The likeliest first: stock is allocated by its count even where it has a value. */
const QUANTITIES = [
  /^(quantity|qty|units|pieces|pcs|shares|stock|hand|hours|kg|litres|liters|volume)$/,
  /^(amount|paid|due|owed|outstanding|balance|total|value|needed|ordered|available|capacity)$/,
];
const RATES = /^(price|cost|rate|unit|per|each)$/;

function likelyQuantity(columns: readonly Column[]): Column | undefined {
  const measures = withRole(columns, "measure").filter((column) => !namesThings(column));
  const isNamed = (pattern: RegExp, { name }: Column): boolean => wordsOf(name).some((word) => pattern.test(word));
  const amounts = measures.filter((column) => !isNamed(RATES, column));
  return QUANTITIES.flatMap((words) => amounts.filter((column) => isNamed(words, column)))[0] ?? amounts[0];
}

/** The likeliest quantity, in order of time. */
export function suggestedSide(columns: readonly Column[], direction: SortKey["direction"] = "asc"): SideSettings {
  const quantity = likelyQuantity(columns)?.name;
  const sortBy = timeOrder(columns).map(({ name }) => ({ column: name, direction }));
  return { ...(quantity !== undefined && { quantity }), ...(sortBy.length > 0 && { sortBy }) };
}

/** A date or a period on both sides orders the rows, and each side's `id` is its own. */
export const matchable = ({ columns, title }: Input): Input => ({
  title,
  columns: columns.filter((column) => !["date", "period"].includes(roleOf(column)) && !/^id$/i.test(column.name)),
});

/** The column that sorts a side's rows into groups, where just one does. */
function onlyGroup({ columns }: Input): string | undefined {
  const groups = withRole(columns, "key").filter((column) => column.type.kind === "text" && !namesThings(column));
  return groups.length === 1 ? groups[0]?.name : undefined;
}

/** Undefined unless both sides have a likely quantity. `direction` is the supply's. */
export function suggestedSettings(
  { demand, supply }: BySide<Input>,
  direction: SortKey["direction"],
): AllocateSettings | undefined {
  const [needed, available] = [likelyQuantity(demand.columns), likelyQuantity(supply.columns)];
  if (!needed || !available || !commonType(needed.type, available.type)) return undefined;
  const named = likelyPair(matchable(demand), matchable(supply), {});
  // A wrong key leaves everything unmet, which shows. A missing one gives rows that look right.
  const pair = named.left && named.right ? named : { left: onlyGroup(demand), right: onlyGroup(supply) };
  return {
    ...(pair.left && pair.right && { on: [pair] }),
    demand: suggestedSide(demand.columns),
    supply: suggestedSide(supply.columns, direction),
  };
}
