// Why a node dropped a row: in its own words where it has any.
import type { ReachedRows } from "../../../../schemas/journey.ts";
import { unlessFault } from "../../../errors.ts";
import { ownSteps, planOf } from "../../../graph/compiled-nodes.ts";
import { isDisabled } from "../../../graph/disabled-nodes.ts";
import type { NodeAnalysis } from "../../../graph/node-analysis.ts";
import type { ArrivingRow } from "../../../graph/node-insights.ts";
import { counted } from "../../../message-text.ts";
import type { RowReader } from "../../../plan/row-reader.ts";
import { traitsOf } from "../../../plan/step-traits.ts";
import { limit, type Plan, values } from "../../../plan/steps.ts";

/** By input or by port. One that has none of the rows is missing. */
type Reached = readonly (ReachedRows | undefined)[];

function firstOf({ columns, rows: [first] }: ReachedRows): Pick<ArrivingRow, "row" | "cells"> {
  const { row = 0, cells = [] } = first ?? {};
  return { row, cells: new Map(columns.map(({ name }, index) => [name, cells[index] ?? null])) };
}

/** Typing the row in saves computing the input again, but a list cannot be read back from its text. */
async function aloneIn(
  input: Plan,
  { row, cells }: Pick<ArrivingRow, "row" | "cells">,
  reader: RowReader,
): Promise<Plan> {
  const hasList = input.columns.some(({ type }) => type.kind === "list");
  return hasList ? reader.reusable(limit(input, 1, row - 1)) : values(input.columns, [[...cells.values()]]);
}

/** What the node says of the row where it left by another port. */
async function explained({ compiled }: NodeAnalysis, outputs: Reached, reader: RowReader): Promise<string | undefined> {
  for (const [port, reached] of outputs.entries()) {
    const explainer = compiled?.explainers?.[port];
    const column = explainer?.columns[0];
    if (reached && explainer && column !== undefined)
      return (await explainer.explain({ ...firstOf(reached), column }, reader)).sentence;
  }
  return undefined;
}

function inGeneral({ node, definition }: NodeAnalysis, outputs: Reached): string {
  if (isDisabled(node)) return "The node is disabled, so it passes on only its first input.";
  const label = definition?.outputs[outputs.findIndex(Boolean)]?.label;
  return label ? `It left by ${label}.` : "No row that comes out of this node is made from it.";
}

/** For a row that has become several, when a node that makes no rows of its own passes only some. */
function thinning({ compiledNode }: NodeAnalysis, [given]: Reached, [passed]: Reached): string | undefined {
  if (!compiledNode || !given || !passed || passed.rowCount >= given.rowCount) return undefined;
  const removesOnly = (step: Plan): boolean =>
    traitsOf(step).rows !== "other" || step.kind === "filter" || step.kind === "limit";
  const lost = counted(given.rowCount - passed.rowCount, "is", "are");
  return ownSteps(compiledNode).every(removesOnly)
    ? `Of the ${counted(given.rowCount, "row")} that it has become, ${lost} dropped here.`
    : undefined;
}

/** `inputs` are in the order of `CompileContext.inputs`. Of several rows on one input, it speaks of the first. */
export async function reasonOf(
  node: NodeAnalysis,
  inputs: Reached,
  outputs: Reached,
  reader: RowReader,
): Promise<string | undefined> {
  const counts = outputs.map((each) => each?.rowCount ?? 0);
  const sentences = new Set<string>();
  for (const [input, reached] of inputs.entries()) {
    const [fate, feed] = [node.compiled?.fate, node.compiledNode?.feeds[input]];
    if (!reached || !fate || !feed) continue;
    const first = firstOf(reached);
    const alone = await aloneIn(planOf(feed), first, reader);
    // The outcome is known already, and stands even if the reason cannot be computed.
    const sentence = await fate({ ...first, alone, input, counts, isDropped: !outputs[0] }, reader).catch(unlessFault);
    const among = reached.rowCount > 1 && counted(reached.rowCount, "row");
    if (sentence) sentences.add(among ? `It has become ${among}; this is about the first. ${sentence}` : sentence);
  }
  const thinned = thinning(node, inputs, outputs);
  if (thinned) sentences.add(thinned);
  if (sentences.size) return [...sentences].join(" ");
  return outputs[0] ? undefined : ((await explained(node, outputs, reader)) ?? inGeneral(node, outputs));
}
