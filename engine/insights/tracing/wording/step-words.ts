// How a node made one value, in a sentence. A node that has no words of its own gets them from its steps.
import type { CellAddress, StepWords } from "../../../../schemas/tracing.ts";
import { isDisabled } from "../../../graph/disabled-nodes.ts";
import type { NodeAnalysis } from "../../../graph/node-analysis.ts";
import { someOf } from "../../../message-text.ts";
import { namesOf } from "../../../plan/column-names.ts";
import { argumentsOf, columnsUsed, type Conversion } from "../../../plan/expressions.ts";
import { showsKey } from "../../../plan/group-keys.ts";
import type { RowReader } from "../../../plan/row-reader.ts";
import { typeNoun } from "../../../plan/type-rules.ts";
import { explainCell, QUOTED_VALUES } from "../../source-rows.ts";
import { type AskedStep, askedStep, type TracedFacts } from "./asked-step.ts";
import { formulaPathOf, formulaTextOf, formulaWords, runningFormulaWords } from "./formulas.ts";
import { aggregateSentence, keySentence } from "./groups.ts";
import { type Making, makingOf } from "./making.ts";
import { onOneLine, rowOf, usedInputs } from "./phrases.ts";

type MadeBy<Kind extends Making["kind"]> = Extract<Making, { kind: Kind }>;

function copySentence({ facts }: AskedStep, { inputs, name }: MadeBy<"copy">): string {
  const [input] = usedInputs(facts);
  const { column, row } = facts;
  if (facts.inputs.length > 1) {
    if (input) return `From ${name === column ? "" : `${name} in `}${rowOf(input)}.`;
    return `No row of ${facts.inputs[inputs.at(-1) ?? 0]?.name} matched, so it is null.`;
  }
  if (!input) return "This row was added, so the value comes from no row of the input.";
  if (name !== column) return `Renamed from ${name}.`;
  return input.first && input.first.row !== row ? `Kept as it was, from ${rowOf(input)}.` : "Kept as it was.";
}

function conversionSentence({ facts }: AskedStep, { value, type }: Conversion): string {
  const [name] = columnsUsed(value);
  const change = `from ${typeNoun(value.type)} to ${typeNoun(type)}`;
  return name === facts.column ? `Converted ${change}.` : `Renamed from ${name}, and converted ${change}.`;
}

function groupSentence(
  { node, compiledNode, plan, facts }: AskedStep,
  { step, aggregate }: MadeBy<"group">,
): Promise<string> | string {
  const keys = namesOf(plan.columns).filter((name) => {
    const making = makingOf(compiledNode, plan, name);
    // A function that the user chose has an origin, even when it is the first value of a key.
    if (making.kind !== "group" || making.step !== step || node.origins?.has(making.aggregate)) return false;
    return showsKey(step, making.aggregate);
  });
  const { where, value } = aggregate;
  const condition = where && (formulaTextOf(node, where) ?? "the condition holds");
  // It follows the keys after an "and".
  const isLoose = where?.kind === "call" && where.operation === "or";
  const group = { keys, conditions: condition ? [isLoose ? `(${condition})` : condition] : [] };
  // A formula that may fail is computed only on the rows that count.
  const written = [value, ...argumentsOf(value).slice(1, 2)].map((each) => formulaTextOf(node, each)).find(Boolean);
  return showsKey(step, aggregate) ? keySentence(group, facts) : aggregateSentence(aggregate, group, facts, written);
}

function describedSentence({ node: { definition, settings }, facts, place }: AskedStep): string {
  const described = onOneLine(definition?.describe(settings) ?? "").trim();
  if (place) return `Read from ${place.file}${place.sheet === undefined ? "" : `, sheet ${place.sheet}`}.`;
  if (definition?.source) return `Read from ${described}.`;
  const used = [...new Set(facts.inputs.flatMap((input) => input.used))];
  return `Made by ${definition?.title}${used.length ? ` from ${someOf(used)}` : ""}${described && `: ${described}`}.`;
}

async function wordsFor(step: AskedStep): Promise<string | StepWords> {
  const { reader, node, compiledNode, plan, facts } = step;
  const { row, column, port } = facts;
  if (isDisabled(node.node)) return "Kept as it was, since this node is disabled.";
  const { wording, derivation, explainers } = compiledNode.compiled;
  const making = makingOf(compiledNode, plan, column, (value) => !!formulaPathOf(node, value));
  const own = await wording?.(facts);
  if (own) return own;

  const derived = derivation?.columns.find(({ name }) => name === column);
  if (derived && "references" in derived) return runningFormulaWords(step, derived);
  if (derived) return (await explainCell(reader, node, { row, column, offset: 0, limit: QUOTED_VALUES })).sentence;
  const explainer = explainers?.[port];
  if (explainer?.columns.includes(column)) {
    const { sentence } = await explainer.explain(facts, reader);
    // It speaks of the row, and so not of where a copied value is from.
    return making.kind === "copy" ? `${copySentence(step, making)} ${sentence}` : sentence;
  }

  if (making.kind === "copy") return copySentence(step, making);
  if (making.kind === "group") return groupSentence(step, making);
  if (making.kind === "other") return describedSentence(step);
  const { value } = making;
  const path = formulaPathOf(node, value);
  if (path) return formulaWords(step, making.step, making.name, path);
  if (value.kind === "literal" && value.value === null) return "Null on every row.";
  return value.kind === "convert" && value.value.kind !== "literal" && columnsUsed(value).length === 1
    ? conversionSentence(step, value)
    : describedSentence(step);
}

export async function stepWords(
  reader: RowReader,
  node: NodeAnalysis,
  cell: CellAddress,
  facts: TracedFacts,
): Promise<StepWords> {
  const step = await askedStep(reader, node, cell, facts);
  const told = await wordsFor(step);
  return typeof told === "string" ? { sentence: told } : told;
}
