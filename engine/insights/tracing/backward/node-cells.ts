// Traces a node's cell, and names what it finds by the nodes' outputs.
import type { CellAddress, TracedSources } from "../../../../schemas/tracing.ts";
import type { Analysis } from "../../../graph/analysis.ts";
import { requireNode } from "../../../graph/analysis-lookups.ts";
import {
  type CompiledNode,
  type CompiledOutput,
  earlierNodes,
  originalOf,
  planOf,
} from "../../../graph/compiled-nodes.ts";
import { type NodeAnalysis, portIndex } from "../../../graph/node-analysis.ts";
import { parseRef, printRef } from "../../../graph/wiring.ts";
import type { RowReader } from "../../../plan/row-reader.ts";
import { stepInputs } from "../../../plan/step-traits.ts";
import type { Plan } from "../../../plan/steps.ts";
import { topologicalOrder } from "../../../plan/topological-order.ts";
import { rowSet } from "../row-sets.ts";
import { type TracedColumn, WHOLE_ROW } from "./demands.ts";
import { type Found, type RowsByColumn, traceBack } from "./search.ts";
import { groupedBy } from "../../../grouping.ts";

/** The cells of one output that went into a value. */
export interface OutputCells {
  /** As `inputs` names it. */
  readonly output: string;
  readonly node: NodeAnalysis;
  readonly port: number;
  readonly plan: Plan;
  readonly cells: RowsByColumn;
}

export function nameOf(analysis: Analysis, { compiledNode: { id }, port }: CompiledOutput): string {
  return printRef({ node: id, port: requireNode(analysis, id).definition?.outputs[port]?.name });
}

function outputNamed(analysis: Analysis, name: string): CompiledOutput {
  const { node, port } = parseRef(name);
  const { compiledNode, definition } = requireNode(analysis, node);
  return { compiledNode: compiledNode as CompiledNode, port: portIndex(definition, port) };
}

const isSource = (output: CompiledOutput): boolean =>
  output.compiledNode.feeds.length === 0 && stepInputs(planOf(output)).length === 0;

/** The outputs that are wired on the way to this one, nearest first. */
const leadingTo = ({ compiledNode }: CompiledOutput): CompiledOutput[] =>
  [compiledNode, ...earlierNodes(compiledNode.feeds)].flatMap(({ feeds }) => feeds);

/** Of several `ends` with one plan, the first takes its cells. */
async function traceTo(
  reader: RowReader,
  analysis: Analysis,
  { output, row }: CellAddress,
  columns: readonly TracedColumn[],
  ends: readonly CompiledOutput[],
): Promise<{ reached: OutputCells[]; passed: Found["passed"] }> {
  const owners = groupedBy(ends, planOf);
  const rows = rowSet([row]);
  const start = new Map(columns.map((column) => [column, rows]));
  const found = await traceBack(reader, planOf(outputNamed(analysis, output)), start, (step) => owners.has(step));
  const reached = [...owners].flatMap(([plan, [owner]]): OutputCells[] => {
    const cells = found.ends.get(plan);
    if (!cells) return [];
    const node = requireNode(analysis, owner.compiledNode.id);
    return [{ output: nameOf(analysis, owner), node, port: owner.port, plan, cells }];
  });
  return { reached, passed: found.passed };
}

/**
 * One node back; for a source, the cell itself. A node that computes earlier ones again, as a Check that withdraws
 * does, goes back to the last output that it takes as it is.
 */
export async function inputCells(reader: RowReader, analysis: Analysis, cell: CellAddress): Promise<OutputCells[]> {
  const output = outputNamed(analysis, cell.output);
  // The row that was matched is part of the story, even where no cell of it was taken.
  const columns = output.compiledNode.feeds.length > 1 ? [cell.column, WHOLE_ROW] : [cell.column];
  return (await traceTo(reader, analysis, cell, columns, isSource(output) ? [output] : leadingTo(output))).reached;
}

function pathTo(analysis: Analysis, last: CompiledOutput, passed: Found["passed"]): TracedSources["path"] {
  const held = new Map<Plan, TracedColumn[]>();
  for (const [step, columns] of passed) held.set(originalOf(step), [...(held.get(originalOf(step)) ?? []), ...columns]);
  // Several nodes may pass on one plan, so an output counts only if it feeds one that does.
  const outputs = topologicalOrder([last], ({ compiledNode }) =>
    compiledNode.feeds.filter((feed) => held.has(planOf(feed))),
  );
  return [...groupedBy(outputs, (output) => nameOf(analysis, output))].map(([output, [first]]) => {
    const plan = planOf(first);
    return { output, columns: plan.columns.map(({ name }) => name).filter((name) => held.get(plan)?.includes(name)) };
  });
}

/** All the way back, in order of the sources' ids. */
export async function sourceCells(
  reader: RowReader,
  analysis: Analysis,
  cell: CellAddress,
): Promise<{ sources: OutputCells[]; path: TracedSources["path"] }> {
  const output = outputNamed(analysis, cell.output);
  const ends = [output, ...leadingTo(output)].filter(isSource);
  const { reached, passed } = await traceTo(reader, analysis, cell, [cell.column], ends);
  return { sources: reached.sort((a, b) => (a.output < b.output ? -1 : 1)), path: pathTo(analysis, output, passed) };
}
