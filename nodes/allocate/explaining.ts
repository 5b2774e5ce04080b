import type { Explainer, InputRows, OutputCell } from "../../engine/graph/node-insights.ts";
import { counted, listed, quote } from "../../engine/message-text.ts";
import { namesOf } from "../../engine/plan/column-names.ts";
import type { Plan } from "../../engine/plan/steps.ts";
import { quoteCell } from "../shared/keys.ts";
import { type BySide, OTHER, type Side, SIDES } from "./settings.ts";
import { type Trace, type TracedPair, traceOf } from "./trace.ts";
import type { Allocation } from "./validation.ts";

interface Told {
  readonly sentence: string;
  /** Those that the sentence speaks of, the clicked row's own first. */
  readonly rows: Partial<BySide<InputRows["rows"]>>;
}

async function ofPair(trace: Trace, { row }: OutputCell): Promise<Told> {
  const [pair, key] = await trace.pair(row);
  const { demand, supply, allocated, available } = pair;
  const before = await key.before(pair);
  const took = `Took ${allocated} from ${supply.name}`;
  const rows = { demand: [demand.row], supply: [supply.row] };
  if (!before) return { sentence: `${took}, the first in line.`, rows };
  if (before.supply.row === supply.row)
    return {
      sentence: `${took}, which had ${available} left after ${before.demand.name}.`,
      rows: { ...rows, demand: [demand.row, before.demand.row] },
    };
  return {
    sentence: `${took}, after ${before.supply.name} ran out.`,
    rows: { ...rows, supply: [supply.row, before.supply.row] },
  };
}

/** Why a row's key has no pairs at all. */
function whyNone(side: Side, { cells }: OutputCell, allocation: Allocation): string {
  const { keyColumns } = allocation[side];
  const missing = keyColumns.find(({ name }) => cells.get(name) === null);
  if (missing) return `${quote(missing.name)} is null, which matches nothing`;
  const values = keyColumns.map(({ name, type }) => {
    const cell = cells.get(name);
    return `${quote(name)} is ${type.kind === "text" ? quoteCell(cell) : cell}`;
  });
  return `there is no ${OTHER[side]}${values.length ? ` where ${listed(values)}` : ""}`;
}

const WORDS = {
  demand: {
    has: "Needed",
    none: "got none",
    ended: ({ demand, supply }: TracedPair) => `the supply ran out when ${demand.name} took the last of ${supply.name}`,
    some: (amount: string, from: string) => `got ${amount} from ${from} before the supply ran out`,
  },
  supply: {
    has: "Had",
    none: "gave none",
    ended: ({ demand, supply }: TracedPair) => `the demand ended when ${demand.name} was met from ${supply.name}`,
    some: (amount: string, to: string) => `gave ${amount} to ${to} before the demand ended`,
  },
};

async function ofRemainder(trace: Trace, side: Side, cell: OutputCell, allocation: Allocation): Promise<Told> {
  const [{ row, allocated }, key] = await trace.remainder(side, cell.row);
  const [words, other] = [WORDS[side], OTHER[side]];
  const has = `${words.has} ${cell.cells.get(allocation[side].quantity.name)} and`;
  const last = await key.last();
  if (!last) return { sentence: `${has} ${words.none}: ${whyNone(side, cell, allocation)}.`, rows: { [side]: [row] } };
  // Only the row of a key's last pair can be left in part.
  if (last[side].row !== row)
    return {
      sentence: `${has} ${words.none}: ${words.ended(last)}.`,
      rows: { [side]: [row, last[side].row], [other]: [last[other].row] },
    };
  const { rows, count } = await key.partners(side, row);
  const partners = count > 1 ? `${counted(count, `${other} row`)}, ending with ${last[other].name},` : last[other].name;
  return { sentence: `${has} ${words.some(allocated, partners)}.`, rows: { [side]: [row], [other]: rows } };
}

/** `outputs` are the pairs, the unmet demand and the unused supply. A click anywhere in a row explains its amount. */
export function explainersOf(inputs: BySide<Plan>, outputs: readonly Plan[], allocation: Allocation): Explainer[] {
  return outputs.map(({ columns }, port) => ({
    columns: namesOf(columns),
    async explain(cell, reader) {
      const [trace, left] = [await traceOf(inputs, allocation, reader), SIDES[port - 1]];
      const { sentence, rows } = await (left ? ofRemainder(trace, left, cell, allocation) : ofPair(trace, cell));
      const sources = SIDES.map((side, input) => ({
        input,
        rows: rows[side] ?? [],
        columns: [allocation[side].quantity.name],
      }));
      return { sentence, sources };
    },
  }));
}
