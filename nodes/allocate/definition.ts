import type { Change } from "../../schemas/changes.ts";
import { set } from "../../engine/document/changes.ts";
import { defineNode } from "../../engine/graph/node-definition.ts";
import { counted, listed } from "../../engine/message-text.ts";
import type { Plan } from "../../engine/plan/steps.ts";
import { isError, Report } from "../../engine/validation/report.ts";
import { inputTotalsQuestions, withTotalsFate } from "../shared/input-totals.ts";
import { describeSort } from "../shared/sorting.ts";
import { quantityChecks } from "./bad-quantities.ts";
import { explainersOf } from "./explaining.ts";
import { fateIn } from "./fate.ts";
import { missingKeyHints } from "./hints.ts";
import { allocatedRows } from "./pairs.ts";
import { remainingRows } from "./remainders.ts";
import { type AllocateSettings, bySide, settings, SIDES } from "./settings.ts";
import { totalsOf } from "./totals.ts";
import { checkAllocation } from "./validation.ts";

export function swapped({ on = [], demand, supply }: AllocateSettings, inputs: readonly (string | null)[]): Change[] {
  return [
    set(["inputs", 0], inputs[1] ?? null),
    set(["inputs", 1], inputs[0] ?? null),
    ...on.flatMap(({ left, right }, index) => [set(["on", index, "left"], right), set(["on", index, "right"], left)]),
    set(["demand"], supply),
    set(["supply"], demand),
  ];
}

export function describeTaking({ on = [], demand, supply }: AllocateSettings): string {
  const keys = on.map(({ left = "…", right = "…" }) => (left === right ? left : `${left} = ${right}`));
  const [needed, available] = [demand?.quantity ?? "…", supply?.quantity ?? "…"];
  const from = needed === available ? "" : ` from ${available}`;
  return `Take ${needed}${from}${keys.length ? ` for each ${listed(keys)}` : ""}`;
}

export default defineNode({
  title: "Allocate",
  group: "Combine",
  summary: "Fill each demand from the supply, first in, first out",
  keywords: [
    "fifo",
    "lifo",
    "fefo",
    "first in first out",
    "last in first out",
    "stock",
    "inventory",
    "lots",
    "consume",
    "draw down",
    "backorder",
  ],
  inputs: [{ label: "Demand" }, { label: "Supply" }],
  outputs: [
    { label: "Allocated" },
    { name: "unmet", label: "Unmet", mirror: "unused" },
    { name: "unused", label: "Unused", mirror: "unmet", input: 1 },
  ],
  settings,
  swapInputs: swapped,

  validate: (settings, { inputs, report }) => checkAllocation(settings, inputs, report),

  compile(allocation, context) {
    const inputs = bySide((_, port) => context.inputs[port] as Plan);
    const everyRow = { keys: [], conditions: [undefined] };
    const remainders = SIDES.map((side) => remainingRows(inputs, side, allocation));
    const outputs = [allocatedRows(inputs, allocation), ...remainders] as const;
    return {
      outputs,
      checks: SIDES.flatMap((side) => [
        ...quantityChecks(inputs[side], side, allocation),
        ...inputTotalsQuestions({ ...context, input: inputs[side] }, everyRow, allocation),
      ]),
      asksAboutTotals: true,
      fate: withTotalsFate(context.inputs, allocation, fateIn(allocation)),
      hints: () => missingKeyHints(inputs, allocation),
      explainers: explainersOf(inputs, outputs, allocation),
    };
  },

  probe(settings, [demand, supply]) {
    if (!supply) return undefined;
    const report = new Report();
    const allocation = checkAllocation(settings, [demand.columns, supply.columns], report);
    return allocation && !report.problems.some(isError) ? totalsOf({ demand, supply }, allocation) : undefined;
  },

  describe(settings) {
    const sortBy = settings.supply?.sortBy;
    return `${describeTaking(settings)}${sortBy?.length ? `, by ${describeSort(sortBy)}` : ""}`;
  },
  describeForLog: ({ on = [] }) => `Allocate supply to demand on ${counted(on.length, "key")}`,
});
