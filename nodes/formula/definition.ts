import { z } from "zod";
import type { Column } from "../../schemas/column-types.ts";
import { checkFormula } from "../../engine/formula/compile.ts";
import { defineNode, ONE_INPUT, ONE_OUTPUT, type ValidationContext } from "../../engine/graph/node-definition.ts";
import { kept, type NamedExpression } from "../../engine/plan/expressions.ts";
import { type Plan, project } from "../../engine/plan/steps.ts";
import { counted, listed, someOf } from "../../engine/message-text.ts";
import { checkItems, NewNames } from "../shared/columns.ts";
import { checkEach, eachItem, type EachItem } from "./each.ts";

const computed = z.object({ name: z.string().optional(), expression: z.string().optional() });
const settings = z.object({ each: z.array(eachItem).optional(), columns: z.array(computed).optional() });
export type FormulaSettings = z.infer<typeof settings>;

/** Replaces the item of this name in place, or adds it at the end. */
function placed<Item extends { readonly name: string }>(items: readonly Item[], item: Item): Item[] {
  const index = items.findIndex(({ name }) => name === item.name);
  return index < 0 ? [...items, item] : items.with(index, item);
}

interface CheckedFormulas {
  /** Each step's values are computed together, from the columns that the steps before it give. */
  readonly steps: readonly (readonly NamedExpression[])[];
  /** The columns that each formula can use. */
  readonly visible: Record<keyof FormulaSettings, (readonly Column[])[]>;
}

export function checkFormulas(
  { each = [], columns: items = [] }: FormulaSettings,
  context: Omit<ValidationContext, "inputs" | "ports" | "earlier">,
): CheckedFormulas {
  const visible: CheckedFormulas["visible"] = { each: [], columns: [] };
  const broken = new Set<string>();
  let { columns } = context;

  const changes = each.map((item, index) => {
    visible.each.push(columns);
    const values = checkEach(item, { ...context, columns, broken, report: context.report.at("each", index) });
    const types = new Map(values.map(({ name, value }) => [name, value.type]));
    columns = columns.map((old) => {
      const type = types.get(old.name);
      if (!type && item.columns?.includes(old.name)) broken.add(old.name);
      if (!type) return old;
      const column = { name: old.name, type };
      context.report.recomputes(old, column);
      return column;
    });
    return values;
  });
  if (each.length > 0 && items.length === 0) return { steps: changes, visible };

  const values = checkItems(items, "column", context.report.at("columns"), (item, report) => {
    visible.columns.push(columns);
    const value = checkFormula(item.expression, {
      ...context,
      columns,
      broken,
      making: item.name,
      report: report.at("expression"),
    });
    const name = new NewNames(columns.filter((column) => column.name !== item.name)).claim(
      item.name,
      report.at("name"),
    );
    if (!name) return undefined;
    const replaced = columns.find((column) => column.name === name);
    // To go on replacing a column, the formula must follow its name.
    if (replaced) report.at("name").mention({ kind: "column", name, column: replaced });
    if (!value) return void broken.add(name);
    broken.delete(name);
    const column = { name, type: value.type };
    report.at("name").mention({ kind: "declaration", name, column });
    columns = placed(columns, column);
    return { name, value };
  });
  return { steps: [...changes, ...values.map((value) => [value])], visible };
}

const withValues = (plan: Plan, values: readonly NamedExpression[]): Plan =>
  project(plan, values.reduce(placed, plan.columns.map(kept)));

const changed = (each: readonly EachItem[]): string[] => [...new Set(each.flatMap(({ columns = [] }) => columns))];
const few = (names: readonly string[]): string => someOf(names, names.length > 4 ? 3 : 4) || "…";

export default defineNode({
  title: "Formula",
  group: "Transform",
  prominence: 3,
  summary: "Compute columns from the values in each row",
  keywords: ["calculate", "expression", "derive", "if", "case", "date", "text", "convert"],
  inputs: ONE_INPUT,
  outputs: ONE_OUTPUT,
  settings,
  validate: (settings, context) => checkFormulas(settings, context).steps,
  compile: (steps, { input }) => ({ outputs: [steps.reduce(withValues, input)] }),

  describe({ each = [], columns = [] }) {
    const [[first], [firstChange]] = [columns, each];
    const computed = listed(columns.map(({ name = "…" }) => name));
    if (!firstChange)
      return first && columns.length === 1
        ? `${first.name ?? "…"} = ${first.expression ?? "…"}`
        : `Compute ${computed}`;
    if (!first && each.length === 1) return `Change ${few(changed(each))} to ${firstChange.expression ?? "…"}`;
    return `Change ${few(changed(each))}${first ? `; compute ${computed}` : ""}`;
  },
  describeForLog: ({ each = [], columns = [] }) =>
    `Formula for ${counted(changed(each).length + columns.length, "column")}`,
});
