// A running formula with one row's values filled in.
import type { Cell, DataType } from "../../schemas/column-types.ts";
import type { Span } from "../../schemas/problem.ts";
import { quoteText } from "../../engine/formula/quoting.ts";
import { parseFormula, type Syntax, type SyntaxOf } from "../../engine/formula/syntax.ts";
import type { FormulaColumn, ReferencedValue } from "../../engine/graph/node-insights.ts";
import { onOneLine } from "../../engine/insights/tracing/wording/phrases.ts";
import { counted, listed } from "../../engine/message-text.ts";
import type { Expression } from "../../engine/plan/expressions.ts";
import { isDuration, isTemporal } from "../../engine/plan/type-rules.ts";
import { type Parameters, parameterValue } from "../../engine/validation/parameters.ts";
import type { CheckedColumn } from "./formulas.ts";

/** A part of the formula's text, and the value that it stands for. */
interface Filling {
  readonly span: Span;
  readonly written: string;
  /** Says why, where the value is not a row's. */
  readonly note?: string;
}

/** As a formula would spell it. */
function written(value: Cell, type: DataType): string {
  if (value === null) return "null";
  if (type.kind === "text") return quoteText(value);
  return isTemporal(type) || isDuration(type) ? `${type.kind} ${quoteText(value)}` : value;
}

function parametersIn(syntax: Syntax): SyntaxOf<"parameter">[] {
  if (syntax.kind === "parameter") return [syntax];
  return "args" in syntax ? syntax.args.flatMap(parametersIn) : [];
}

function filledIn(text: string, fillings: readonly Filling[]): string {
  let [filled, end] = ["", 0];
  for (const { span, written } of fillings) {
    filled += onOneLine(text.slice(end, span.from));
    // 5 - -8 is hard to read.
    filled += written.startsWith("-") && /[-+*/%]\s*$/.test(filled) ? `(${written})` : written;
    end = span.to;
  }
  return (filled + onOneLine(text.slice(end))).trim();
}

/** What the column's type does to the formula's result, where it may lose places. */
function rounding(result: Expression): string {
  if (result.kind !== "convert") return "";
  const placesOf = (type: DataType): number =>
    type.kind === "decimal" ? type.scale : type.kind === "integer" ? 0 : type.kind === "number" ? Infinity : NaN;
  const places = placesOf(result.type);
  if (!(placesOf(result.value.type) > places)) return "";
  return `, rounded to ${places ? counted(places, "place") : "a whole number"}`;
}

/** `columns` are all of the node's. */
export function explainedColumns(columns: readonly CheckedColumn[], parameters: Parameters): FormulaColumn[] {
  function noteOn(name: string, isOwn: boolean): string {
    if (!isOwn) return "there is no such row";
    return columns.find((column) => column.name === name)?.startText ? "its start" : "it has no start";
  }

  function fillingsOf({ text, references }: CheckedColumn, values: readonly ReferencedValue[]): Filling[] {
    const ofCells = references.flatMap(({ span, name, isOwn }, index) => {
      const found = values[index];
      if (!found) return [];
      const note = found.row ? undefined : noteOn(name, isOwn);
      return { span, written: written(found.value, found.type), note };
    });
    const ofParameters = parametersIn(parseFormula(text)).flatMap((span) => {
      const found = parameterValue(span.name, parameters);
      // The $n of previous(x, $n) goes with its call.
      const isInCall = references.some((cell) => cell.span.from <= span.from && span.to <= cell.span.to);
      return typeof found === "string" || isInCall ? [] : { span, written: written(found.value, found.type) };
    });
    return [...ofCells, ...ofParameters].sort((a, b) => a.span.from - b.span.from);
  }

  return columns.map((column) => ({
    name: column.name,
    path: column.path,
    start: column.formula.start,
    references: column.references,
    explain(values) {
      const fillings = fillingsOf(column, values);
      const formula = filledIn(column.text, fillings);
      const terms = fillings.map(
        ({ span, written, note }) =>
          `${onOneLine(column.text.slice(span.from, span.to))} is ${written}${note ? ` (${note})` : ""}`,
      );
      const where = terms.length ? `, where ${listed([...new Set(terms)])}` : "";
      return { formula, sentence: `= ${formula}${rounding(column.formula.value)}${where}.` };
    },
  }));
}
