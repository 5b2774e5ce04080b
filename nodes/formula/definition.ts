import { z } from "zod";
import type { Column } from "../../schemas/column-types.ts";
import { checkFormula } from "../../engine/formula/compile.ts";
import { defineNode, ONE_INPUT, ONE_OUTPUT, type ValidationContext } from "../../engine/graph/node-definition.ts";
import { kept, type NamedExpression } from "../../engine/plan/expressions.ts";
import { type Plan, project } from "../../engine/plan/steps.ts";
import { counted, listed } from "../../engine/message-text.ts";
import { checkItems, NewNames } from "../shared/columns.ts";

const computed = z.object({ name: z.string().optional(), expression: z.string().optional() });
const settings = z.object({ columns: z.array(computed).optional() });
export type FormulaSettings = z.infer<typeof settings>;

/** Replaces the item of this name in place, or adds it at the end. */
function placed<Item extends { readonly name: string }>(items: readonly Item[], item: Item): Item[] {
  const index = items.findIndex(({ name }) => name === item.name);
  return index < 0 ? [...items, item] : items.with(index, item);
}

/** `visible` holds the columns that each formula can use. */
export function checkFormulas(
  { columns: items }: FormulaSettings,
  context: Omit<ValidationContext, "inputs" | "ports" | "earlier">,
): { values: NamedExpression[]; visible: (readonly Column[])[] } {
  const visible: (readonly Column[])[] = [];
  const broken = new Set<string>();
  let { columns } = context;
  const values = checkItems(items, "column", context.report.at("columns"), (item, report) => {
    visible.push(columns);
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
  return { values, visible };
}

const withColumn = (plan: Plan, value: NamedExpression): Plan => project(plan, placed(plan.columns.map(kept), value));

export default defineNode({
  title: "Formula",
  group: "Transform",
  prominence: 3,
  summary: "Compute columns from the values in each row",
  keywords: ["calculate", "expression", "derive", "if", "case", "date", "text", "convert"],
  inputs: ONE_INPUT,
  outputs: ONE_OUTPUT,
  settings,
  validate: (settings, context) => checkFormulas(settings, context).values,
  compile: (values, { input }) => ({ outputs: [values.reduce(withColumn, input)] }),

  describe({ columns = [] }) {
    const [first] = columns;
    if (first && columns.length === 1) return `${first.name ?? "…"} = ${first.expression ?? "…"}`;
    return `Compute ${listed(columns.map(({ name = "…" }) => name))}`;
  },
  describeForLog: ({ columns = [] }) => `Formula for ${counted(columns.length, "column")}`,
});
