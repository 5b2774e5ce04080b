// The Aggregates that usually follow. A member with several parents has several input rows, and may have several ways
// up to one ancestor; neither may count its amount twice.
import type { Column } from "../../schemas/column-types.ts";
import { quoteColumn } from "../../engine/formula/quoting.ts";
import { foldName } from "../../engine/plan/column-names.ts";
import { isNumeric } from "../../engine/plan/type-rules.ts";
import { withRole } from "../shared/column-roles.ts";
import type { NextStep, NextStepWiring } from "../shared/view.ts";
import type { HierarchySettings } from "./settings.ts";

const MOST_AMOUNTS = 3;
const ENDS = ["ancestor", "descendant"];

/** Two different amounts for one member stop the run, since neither their sum nor one of them need be right. */
function withAmounts(rows: string, child: string, amount: string, { input, add }: NextStepWiring): string {
  const amounts = add("aggregate", { label: `Each member's ${amount}`, inputs: [input], groupBy: [child, amount] });
  const on = [{ left: "descendant", right: child }];
  return add("join", { inputs: [rows, amounts], kind: "left", on, expect: "atMostOne" });
}

/** A member's rows under one parent are postings, which add up even when they are equal. */
const rolledUp = (child: string, parent: string, amount: string): NextStep => ({
  label: `Roll up ${amount}`,
  sentence: `Each member's own ${amount} and that of all below it`,
  build(wiring) {
    const pairs = wiring.add("aggregate", { label: "Each pair once", inputs: [wiring.own], groupBy: ENDS });
    const input = wiring.add("aggregate", {
      label: "Add up each link's rows",
      inputs: [wiring.input],
      groupBy: [child, parent],
      aggregations: [{ name: amount, function: "sum", column: amount }],
    });
    wiring.add("aggregate", {
      label: `Roll up ${amount}`,
      inputs: [withAmounts(pairs, child, amount, { ...wiring, input })],
      groupBy: ["ancestor"],
      aggregations: [{ name: `total_${amount}`, function: "sum", column: amount }],
    });
  },
});

const costed = (child: string, amount: string): NextStep => ({
  label: `Roll up quantity × ${amount}`,
  sentence: `Each member's own ${amount} and that of all its parts, as often as they are used`,
  build: (wiring) =>
    wiring.add("aggregate", {
      label: `Roll up ${amount}`,
      inputs: [withAmounts(wiring.own, child, amount, wiring)],
      groupBy: ["ancestor"],
      aggregations: [{ name: `total_${amount}`, function: "sum", expression: `quantity * ${quoteColumn(amount)}` }],
    }),
});

const QUANTITIES: NextStep = {
  label: "Roll up the quantities",
  sentence: "How many of each part one of each member takes, by all ways together",
  build: ({ own, add }) =>
    add("aggregate", {
      label: "Roll up the quantities",
      inputs: [own],
      groupBy: ENDS,
      aggregations: [{ name: "quantity", function: "sum", column: "quantity" }],
    }),
};

const HEADCOUNT: NextStep = {
  label: "Count the members below",
  sentence: "How many are below each member, at any depth",
  build: ({ own, add }) =>
    add("aggregate", {
      label: "Count the members below",
      inputs: [own],
      groupBy: ["ancestor"],
      aggregations: [{ name: "below", function: "count_distinct", column: "descendant", where: "depth > 0" }],
    }),
};

export function rollUps(
  { child = "", parent = "", quantity }: HierarchySettings,
  columns: readonly Column[],
): NextStep[] {
  // The Join would rename an amount that clashes with a column on its left.
  const taken = quantity === undefined ? ENDS : [...ENDS, "depth", "path", "quantity"];
  const amounts = withRole(columns, "measure")
    .filter(({ name }) => ![child, parent, quantity].includes(name) && !taken.includes(foldName(name)))
    .filter(({ type }) => quantity === undefined || isNumeric(type))
    .slice(0, MOST_AMOUNTS);
  if (quantity !== undefined) return [QUANTITIES, ...amounts.map(({ name }) => costed(child, name))];
  return [...amounts.map(({ name }) => rolledUp(child, parent, name)), HEADCOUNT];
}
