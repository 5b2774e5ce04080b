// How a traced value of a Compare came about.
import type { StepFacts } from "../../engine/graph/node-insights.ts";
import { listed } from "../../engine/message-text.ts";
import { namesOf } from "../../engine/plan/column-names.ts";
import type { Comparison } from "./comparison.ts";

export function wordingOf({ keys, tolerance }: Comparison, { port, column, cells, inputs }: StepFacts): string {
  const [old, fresh] = inputs.map(({ name }) => name);
  const key = `this ${listed(namesOf(keys))}`;
  // The columns after the keys take a suffix where a key has their name, so they go by their place.
  const place = [...cells.keys()].indexOf(column) - keys.length;
  const [told] = [...cells.values()].slice(keys.length);
  if (place < 0)
    return `The key that the rows were paired by, as ${port === 0 && told === "added" ? fresh : old} has it.`;
  if (port === 1)
    return place === 0
      ? `A column that differs between the rows of ${old} and ${fresh} with ${key}.`
      : `From ${told} in the row of ${place === 1 ? old : fresh} with ${key}.`;
  if (told === "added" || told === "removed") return `Only ${told === "added" ? fresh : old} has a row with ${key}.`;
  const rows = `rows of ${old} and ${fresh} with ${key}`;
  if (told === "same") return `The ${rows} agree${tolerance ? `, to within ${tolerance}` : ""}.`;
  return place === 0 ? `The ${rows} differ.` : `The columns that differ between the ${rows}.`;
}
