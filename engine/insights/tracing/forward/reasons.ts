// Why a node dropped a row: in its own words where it has any.
import type { ReachedRows, Reason } from "../../../../schemas/journey.ts";
import { unlessFault } from "../../../errors.ts";
import { outputName, requireNode } from "../../../graph/analysis-lookups.ts";
import type { Analysis } from "../../../graph/analysis.ts";
import { ownSteps, planOf } from "../../../graph/compiled-nodes.ts";
import { isDisabled } from "../../../graph/disabled-nodes.ts";
import type { NodeAnalysis } from "../../../graph/node-analysis.ts";
import type { ArrivingRow, Remark } from "../../../graph/node-insights.ts";
import { inputsOf, printRef } from "../../../graph/wiring.ts";
import { counted } from "../../../message-text.ts";
import { cellsByName } from "../../../plan/column-names.ts";
import type { RowReader } from "../../../plan/row-reader.ts";
import { traitsOf } from "../../../plan/step-traits.ts";
import { limit, type Plan, values } from "../../../plan/steps.ts";

/** By input or by port. One that has none of the rows is missing. */
type Reached = readonly (ReachedRows | undefined)[];

function firstOf({ columns, rows: [first] }: ReachedRows): Pick<ArrivingRow, "row" | "cells"> {
  const { row = 0, cells = [] } = first ?? {};
  return { row, cells: cellsByName(columns, cells) };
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
async function explained({ compiled }: NodeAnalysis, outputs: Reached, reader: RowReader): Promise<Remark | undefined> {
  for (const [port, reached] of outputs.entries()) {
    const explainer = compiled?.explainers?.[port];
    const column = explainer?.columns[0];
    if (!reached || !explainer || column === undefined) continue;
    const { sentence, sources } = await explainer.explain({ ...firstOf(reached), column }, reader);
    // Rows that come as a plan may be any number, and the sentence only counts them.
    const blamed = sources.flatMap(({ input, rows }) => ("kind" in rows ? [] : rows.map((row) => ({ input, row }))));
    return { sentence, blamed };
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
export async function reasonsOf(
  analysis: Analysis,
  node: NodeAnalysis,
  inputs: Reached,
  outputs: Reached,
  reader: RowReader,
): Promise<Reason[]> {
  const wires = inputsOf(node.node).flatMap((wire) => wire ?? []);
  const nodeName = (id: string, port?: string): string => outputName(requireNode(analysis, id), port);
  const known = {
    counts: outputs.map((each) => each?.rowCount ?? 0),
    isDropped: !outputs[0],
    inputNames: wires.map((wire) => nodeName(wire.node, wire.port)),
    nodeName,
  };
  const remarks: (string | Remark)[] = [];
  for (const [input, reached] of inputs.entries()) {
    const [fate, feed] = [node.compiled?.fate, node.compiledNode?.feeds[input]];
    if (!reached || !fate || !feed) continue;
    const first = firstOf(reached);
    const alone = await aloneIn(planOf(feed), first, reader);
    // The outcome is known already, and stands even if the reason cannot be computed.
    const told = [(await fate({ ...known, ...first, alone, input }, reader).catch(unlessFault)) ?? []].flat();
    if (told.length && reached.rowCount > 1)
      remarks.push(`It has become ${counted(reached.rowCount, "row")}; this is about the first.`);
    remarks.push(...told);
  }
  const thinned = thinning(node, inputs, outputs);
  if (thinned) remarks.push(thinned);
  if (remarks.length === 0 && known.isDropped)
    remarks.push((await explained(node, outputs, reader)) ?? inGeneral(node, outputs));

  const addressed = ({ blamed = [], ...remark }: Remark): Reason => ({
    ...remark,
    blamed: blamed.flatMap(({ input, row }) => {
      const wire = wires[input];
      return wire && row !== inputs[input]?.rows[0]?.row ? { output: printRef(wire), row } : [];
    }),
  });
  const reasons = remarks.map((each) => addressed(typeof each === "string" ? { sentence: each } : each));
  // One output may be wired to both inputs.
  return [...new Map(reasons.map((each) => [JSON.stringify(each), each])).values()];
}
