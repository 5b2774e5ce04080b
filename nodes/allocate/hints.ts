// Without a key, one customer's payment settles another's invoice. The columns' names may differ, but their values tell.
import type { Column } from "../../schemas/column-types.ts";
import type { Hint } from "../../engine/graph/node-insights.ts";
import { counted } from "../../engine/message-text.ts";
import { type Expression, isPresent, ref, TRUE } from "../../engine/plan/expressions.ts";
import { aggregate, filter, join, type Plan } from "../../engine/plan/steps.ts";
import { withRole } from "../shared/column-roles.ts";
import { measured } from "../shared/hints/evidence.ts";
import type { BySide } from "./settings.ts";
import type { Allocation } from "./validation.ts";

const MOST_COLUMNS = 3;

/** Each side's own ids are often the same numbers, so only text is evidence. */
const labelsOf = ({ columns }: Plan): Column[] =>
  withRole(columns, "key", "id")
    .filter(({ type }) => type.kind === "text")
    .slice(0, MOST_COLUMNS);

function valuesOf(rows: Plan, column: Column, name: string): [Plan, Expression] {
  const value = ref(column);
  const values = aggregate(
    filter(rows, isPresent(value)),
    [value],
    [{ name, aggregate: { function: "first", value } }],
  );
  return [values, ref({ name, type: column.type })];
}

function sharedValuesHint({ demand, supply }: BySide<Plan>, own: Column, other: Column): Hint {
  const [[wanted, left], [offered, right]] = [valuesOf(demand, own, "demand"), valuesOf(supply, other, "supply")];
  return {
    evidence: measured(join(wanted, offered, { how: "left", on: [{ left, right }] }), [
      { function: "count", value: TRUE },
      { function: "count", value: right },
    ]),
    advise(counts) {
      const [all = 0, shared = 0] = counts.map(Number);
      if (all < 2 || 2 * shared < all) return undefined;
      return {
        message: `The demand's ${own.name} and the supply's ${other.name} share ${counted(shared, "value")}, but are not matched, so one's supply serves another's demand. To keep them apart, add them as a pair under Match on.`,
      };
    },
  };
}

export function missingKeyHints(inputs: BySide<Plan>, { demand }: Allocation): Hint[] {
  if (demand.keys.length) return [];
  return labelsOf(inputs.demand).flatMap((own) =>
    labelsOf(inputs.supply).map((other) => sharedValuesHint(inputs, own, other)),
  );
}
