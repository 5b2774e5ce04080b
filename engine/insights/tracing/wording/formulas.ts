// A formula's own text, with the value and the cell behind each name in it.
import type { Path } from "../../../../schemas/json.ts";
import type { Span } from "../../../../schemas/problem.ts";
import type { CellAddress, Operand, StepWords } from "../../../../schemas/tracing.ts";
import { valueAt } from "../../../document/json.ts";
import { THIS } from "../../../formula/keywords.ts";
import type { NodeAnalysis } from "../../../graph/node-analysis.ts";
import type { FormulaColumn } from "../../../graph/node-insights.ts";
import { listed } from "../../../message-text.ts";
import { type Expression, ref } from "../../../plan/expressions.ts";
import { type InputColumn, sourceColumnOf } from "../../../plan/step-traits.ts";
import { type Plan, selected, type Step } from "../../../plan/steps.ts";
import { formulaCells } from "../../formula-sources.ts";
import { rowAt } from "../../row-lookups.ts";
import { windowRowsOf } from "../../window-rows.ts";
import { makingOf } from "./making.ts";
import { onOneLine } from "./phrases.ts";
import type { AskedStep } from "./asked-step.ts";

interface PlacedOperand {
  readonly span: Span;
  readonly operand: Omit<Operand, "name">;
}

/** A longer formula is left to `StepWords.formula`, and the sentence names its columns. */
const LONGEST_QUOTED = 80;

const samePath = (a: Path, b: Path): boolean => a.length === b.length && a.every((key, index) => key === b[index]);
const covers = (outer: Span, inner: Span): boolean => outer.from <= inner.from && inner.to <= outer.to;

/** The parts of the plan that the formula at this path gave. */
const partsAt = ({ origins }: NodeAnalysis, path: Path): { part: Expression; span: Span }[] =>
  [...(origins ?? [])].flatMap(([part, { span, path: own }]) =>
    span && samePath(own, path) ? { part: part as Expression, span } : [],
  );

const textAt = ({ settings }: NodeAnalysis, path: Path): string => String(valueAt(settings, path));

/** The setting whose whole formula this value is. */
export function formulaPathOf(node: NodeAnalysis, value: Expression): Path | undefined {
  const { path, span } = node.origins?.get(value) ?? {};
  // Formulas share constants such as null, whose origin is the first of them.
  const isPart = path && span && partsAt(node, path).some((other) => !covers(span, other.span));
  return span && !isPart ? path : undefined;
}

export function formulaTextOf(node: NodeAnalysis, value: Expression): string | undefined {
  const path = formulaPathOf(node, value);
  return path && onOneLine(textAt(node, path)).trim();
}

function parametersAt(node: NodeAnalysis, path: Path): PlacedOperand[] {
  const parts = partsAt(node, path);
  return (node.mentions ?? []).flatMap(({ kind, span, path: own }) => {
    if (kind !== "parameter" || !span || !samePath(own, path)) return [];
    const part = parts.find((each) => covers(span, each.span))?.part;
    return part?.kind === "literal" ? { span, operand: { value: part.value, type: part.type } } : [];
  });
}

/** An operand within another goes with it, as the $n of previous(x, $n) does. */
function cut(text: string, operands: readonly PlacedOperand[]): (string | Operand)[] {
  const parts: (string | Operand)[] = [];
  let end = 0;
  for (const { span, operand } of operands.toSorted((a, b) => a.span.from - b.span.from)) {
    if (span.from < end) continue;
    parts.push(text.slice(end, span.from), { name: text.slice(span.from, span.to), ...operand });
    end = span.to;
  }
  return [...parts, text.slice(end)].filter((part) => part !== "");
}

/** Whether the output shows this column of an earlier step, which a later formula may have replaced. */
function isShown({ plan }: AskedStep, rows: Plan, name: string): boolean {
  let at: InputColumn | undefined = { input: plan, name };
  while (at && at.input !== rows) at = sourceColumnOf(at.input, at.name);
  return at?.name === name;
}

/** A column of `rows`, which are the ones that the formula was computed on. */
async function operandOf(step: AskedStep, rows: Plan, name: string): Promise<PlacedOperand["operand"] | undefined> {
  const { reader, node, compiledNode, cell, facts, wires } = step;
  const column = rows.columns.find((each) => each.name === name);
  if (!column) return undefined;
  const { type } = column;
  const making = makingOf(compiledNode, rows, name, (value) => !!formulaPathOf(node, value));
  const [index = -1] = making.kind === "copy" ? making.inputs : [];
  const [first, output] = [facts.inputs[index]?.first, wires[index]];
  if (making.kind === "copy" && first && output)
    return { value: first.cells.get(making.name) ?? null, type, cell: { output, row: first.row, column: making.name } };
  if (isShown(step, rows, name))
    return { value: facts.cells.get(name) ?? null, type, cell: { output: cell.output, row: cell.row, column: name } };
  const [value = null] = await rowAt(reader, selected(rows, "value", [ref(column)])[0], cell.row);
  return { value, type };
}

/** For a value that `project` computes under the name `making`, by the formula at `path`. */
export async function formulaWords(
  step: AskedStep,
  project: Step<"project">,
  making: string,
  path: Path,
): Promise<StepWords> {
  const { node } = step;
  const text = textAt(node, path);
  const mentioned = (node.mentions ?? []).flatMap(({ kind, name, span, path: own }) =>
    kind === "column" && span && samePath(own, path) ? { name, span } : [],
  );
  // The word for the column that is being changed mentions none.
  const subjects = partsAt(node, path).flatMap(({ span }) =>
    text.slice(span.from, span.to).toLowerCase() === THIS && !mentioned.some((each) => covers(each.span, span))
      ? { name: making, span }
      : [],
  );
  const named = [...mentioned, ...subjects];
  const names = [...new Set(named.map(({ name }) => name))];
  const operands = parametersAt(node, path);
  for (const name of names) {
    const operand = await operandOf(step, project.input, name);
    if (operand) operands.push(...named.flatMap((each) => (each.name === name ? { span: each.span, operand } : [])));
  }
  const line = onOneLine(text).trim();
  const sentence =
    line.length > LONGEST_QUOTED
      ? `Computed by a formula${names.length ? ` from ${listed(names)}` : ""}.`
      : `Computed as ${line}${subjects.length ? `, where ${THIS} is ${making}` : ""}.`;
  return { sentence, formula: cut(text, operands) };
}

export async function runningFormulaWords(step: AskedStep, column: FormulaColumn): Promise<StepWords> {
  const { reader, node, cell, wires } = step;
  const { referenced } = await formulaCells(reader, node.node.id, windowRowsOf(node), column, cell.row);
  const operands = column.references.flatMap(({ name, isOwn, span }, index) => {
    const [found, output] = [referenced[index], isOwn ? cell.output : wires[0]];
    if (!found) return [];
    const { value, type, row } = found;
    const address: CellAddress | undefined = row && output ? { output, row, column: name } : undefined;
    return { span, operand: { value, type, ...(address && { cell: address }) } };
  });
  return {
    sentence: column.explain(referenced).sentence,
    formula: cut(textAt(node, column.path), [...operands, ...parametersAt(node, column.path)]),
  };
}
