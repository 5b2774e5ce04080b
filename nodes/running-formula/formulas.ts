// Checks a Running Formula's columns.
import { z } from "zod";
import { type Column, type DataType, scalarKind } from "../../schemas/column-types.ts";
import { numeric } from "../../schemas/json.ts";
import { isUntyped, typedAs } from "../../engine/formula/arguments.ts";
import { checkFormula } from "../../engine/formula/compile.ts";
import type { Resolve } from "../../engine/formula/other-rows.ts";
import type { ValidationContext } from "../../engine/graph/node-definition.ts";
import type { CellReference } from "../../engine/graph/node-insights.ts";
import { code, quote } from "../../engine/message-text.ts";
import { alwaysConverts, canConvert, noConversion } from "../../engine/plan/conversions.ts";
import { type Expression, fixedValue, literal, ref } from "../../engine/plan/expressions.ts";
import type { RecurrentColumn } from "../../engine/plan/steps.ts";
import {
  isDuration,
  isNumeric,
  isTemporal,
  MAX_SCALE,
  NUMBER,
  TIMESTAMP,
  typeOfKind,
} from "../../engine/plan/type-rules.ts";
import { cellOf, expectation } from "../../engine/plan/typed-values.ts";
import type { Report } from "../../engine/validation/report.ts";
import { checkItems, NewNames } from "../shared/columns.ts";
import type { Declared, Operands } from "./operands.ts";
import type { RunningValue } from "./rows.ts";

export const runningColumn = z.object({
  name: z.string().optional(),
  type: scalarKind.optional(),
  scale: numeric.optional(),
  start: z.string().optional(),
  expression: z.string().optional(),
});
export type RunningColumn = z.infer<typeof runningColumn>;

/** Cents. */
export const USUAL_SCALE = 2;

export interface CheckedColumn extends RunningValue {
  readonly formula: RecurrentColumn;
}

function typeOf({ type, scale = USUAL_SCALE }: RunningColumn): DataType | undefined {
  const hasScale = type !== "decimal" || (Number.isInteger(scale) && scale >= 0 && scale <= MAX_SCALE);
  return type && hasScale ? typeOfKind(type, scale) : undefined;
}

/** The node's own columns, as far as they have a name and a type. */
export const declaredColumns = (items: readonly RunningColumn[] = []): Column[] =>
  items.flatMap((item) => {
    const type = typeOf(item);
    return item.name && type ? { name: item.name, type } : [];
  });

/** They are declared before any formula is checked, since a formula may name a later one. */
export function declare(items: readonly RunningColumn[] = [], { columns, report }: ValidationContext): Declared[] {
  const names = new NewNames(columns.filter(({ name }) => !items.some((item) => item.name === name)));
  return checkItems(items, "column", report.at("columns"), (item, report): Declared => {
    const name = names.claim(item.name, report.at("name"));
    const type = typeOf(item);
    if (!item.type) report.at("type").error("Choose the column's type.");
    else if (!type)
      report
        .at("scale")
        .error(`The number of places must be a whole number from 0 to ${MAX_SCALE}, not ${item.scale}.`);
    if (!name) return {};
    const replaced = columns.find((column) => column.name === name);
    // To go on replacing a column, the formula must follow its name.
    if (replaced) report.at("name").mention({ kind: "column", name, column: replaced });
    const column = type && { name, type };
    if (column) report.at("name").mention({ kind: "declaration", name, column });
    return { name, column };
  });
}

/** Quoted text that is no number, date or duration need not wait for the rows to fail. */
function misspelling(value: Expression, type: DataType): string | undefined {
  const text = value.type.kind === "text" ? fixedValue(value)?.trim() : undefined;
  const spelledAs = isNumeric(type) ? NUMBER : isTemporal(type) ? TIMESTAMP : isDuration(type) ? type : undefined;
  return text && spelledAs && cellOf(text, spelledAs) === undefined
    ? `${quote(text)} is not ${expectation(type)}.`
    : undefined;
}

function converted(value: Expression, text: string, { name, type }: Column, report: Report): Expression | undefined {
  if (isUntyped(value)) return typedAs(value, type);
  const span = { from: 0, to: text.length };
  const reason = canConvert(value.type, type) ? misspelling(value, type) : noConversion(text.trim(), value.type, type);
  if (reason)
    return report.error(
      `${quote(name)} cannot hold this result, as its ${code("type")} is ${type.kind}: ${reason}`,
      span,
    );
  const blame = alwaysConverts(value.type, type) ? undefined : { making: name };
  return report.produces<Expression>({ kind: "convert", type, value, rounds: true, blame }, span);
}

export function checkColumnFormulas(
  items: readonly RunningColumn[] = [],
  declared: readonly Declared[],
  operands: Operands,
  context: ValidationContext,
): CheckedColumn[] {
  const checked = items.flatMap((item, index) => {
    const { column } = declared[index] ?? {};
    function check(key: "start" | "expression", resolver: (report: Report) => Resolve): Expression | undefined {
      const report = context.report.at("columns", index, key);
      const value = checkFormula(item[key], { ...context, report, making: item.name, resolve: resolver(report) });
      return value && column && converted(value, item[key] ?? "", column, report);
    }
    const references: CellReference[] = [];
    const [text = "", startText] = [item.expression, item.start?.trim() || undefined];
    const start = startText
      ? check("start", (report) => operands.onInputRow("start", report))
      : column && literal(null, column.type);
    const value = check("expression", (report) => operands.inExpression(index, report, references));
    return column && start && value ? { index, column, start, value, text, startText, references } : [];
  });
  return checked.map(({ index, column, start, value, ...rest }) => ({
    ...rest,
    name: column.name,
    path: ["columns", index, "expression"],
    value: ref({ name: operands.workingName(index), type: column.type }),
    formula: { name: operands.workingName(index), value, start, earlier: operands.earlierNames(index) },
  }));
}
