// Gathers what the wording of one cell goes by.
import type { Cell } from "../../../../schemas/column-types.ts";
import type { CellAddress, Place, TracedRows } from "../../../../schemas/tracing.ts";
import { Fault } from "../../../errors.ts";
import { outputName } from "../../../graph/analysis-lookups.ts";
import { type CompiledNode, ownSteps, planOf } from "../../../graph/compiled-nodes.ts";
import { type NodeAnalysis, portIndex } from "../../../graph/node-analysis.ts";
import type { StepFacts, StepInput } from "../../../graph/node-insights.ts";
import { inputsOf, parseRef, printRef } from "../../../graph/wiring.ts";
import { quote } from "../../../message-text.ts";
import { cellsByName, namesOf } from "../../../plan/column-names.ts";
import { columnsUsed, type Expression, TRUE } from "../../../plan/expressions.ts";
import type { RowReader } from "../../../plan/row-reader.ts";
import { aggregate, type Plan } from "../../../plan/steps.ts";
import { totalRowsOf } from "../../../plan/total-rows.ts";
import { rowAt } from "../../row-lookups.ts";
import type { OutputCells } from "../backward/node-cells.ts";
import { rowsIn, unionOf } from "../row-sets.ts";

/** What tracing found of a cell. */
export interface TracedFacts {
  /** The output row's. */
  readonly cells: readonly Cell[];
  /** The first page of the input rows that the value came from, or that its row matched, in port order. */
  readonly inputs: readonly TracedRows[];
  /** All of those rows. */
  readonly found: readonly OutputCells[];
  /** For a Read's row. */
  readonly place?: Place;
}

export interface AskedStep {
  readonly reader: RowReader;
  readonly node: NodeAnalysis;
  readonly compiledNode: CompiledNode;
  readonly cell: CellAddress;
  /** The cell's output. */
  readonly plan: Plan;
  /** What is wired to each of `facts.inputs`. */
  readonly wires: readonly string[];
  readonly facts: StepFacts;
  readonly place?: Place;
}

function inputOf(name: string, traced: TracedRows | undefined): StepInput {
  const first = traced?.rows.find(({ used }) => used.length > 0) ?? traced?.rows[0];
  return {
    name,
    rowCount: traced?.rowCount ?? 0,
    used: traced?.used.map(({ column }) => column) ?? [],
    first: traced && first && { row: first.row, cells: cellsByName(traced.columns, first.cells) },
  };
}

/** Only for the totals that this node adds. */
async function spannedKeysOf(
  reader: RowReader,
  node: CompiledNode,
  plan: Plan,
  row: number,
): Promise<readonly string[]> {
  const totals = ownSteps(node).some((step) => step.kind === "union" && step.spans) && totalRowsOf(plan);
  if (!totals) return [];
  const kind = (await rowAt(reader, await reader.reusable(totals.marked), row)).at(-1);
  return (kind && totals.kinds.get(Number(kind))?.spans) || [];
}

async function countAmong(reader: RowReader, found: OutputCells | undefined, condition: Expression): Promise<number> {
  // A node's own working columns are not in its input.
  if (!found || columnsUsed(condition).some((name) => !namesOf(found.plan.columns).includes(name))) return 0;
  const [rows] = rowsIn(found.plan, await unionOf(reader, [...found.cells.values()]));
  const counting = aggregate(
    rows,
    [],
    [{ name: "count", aggregate: { function: "count", value: TRUE, where: condition } }],
  );
  return Number((await reader.cachedRows(counting))[0]?.[0]);
}

export async function askedStep(
  reader: RowReader,
  node: NodeAnalysis,
  cell: CellAddress,
  { cells, inputs: traced, found, place }: TracedFacts,
): Promise<AskedStep> {
  const { compiledNode, definition, feeders = [] } = node;
  const port = portIndex(definition, parseRef(cell.output).port);
  const plan = compiledNode?.compiled.outputs[port];
  if (!compiledNode || !plan) throw new Fault(`The project has no output ${quote(cell.output)}.`);
  const wired = inputsOf(node.node)
    .flatMap((wire, index) =>
      wire ? { output: printRef(wire), name: feeders[index] ? outputName(feeders[index], wire.port) : wire.node } : [],
    )
    .slice(0, compiledNode.feeds.length);
  const plans = compiledNode.feeds.map(planOf);
  const own = wired.map(({ output, name }) =>
    inputOf(
      name,
      traced.find((each) => each.output === output),
    ),
  );
  const inputs = plans.map((each) => own[plans.indexOf(each)] as StepInput);
  const { row, column } = cell;
  const spannedKeys = await spannedKeysOf(reader, compiledNode, plan, row);
  const countWhere = (condition: Expression): Promise<number> => countAmong(reader, found[0], condition);
  const facts = { row, column, port, cells: cellsByName(plan.columns, cells), inputs, spannedKeys, countWhere };
  return { reader, node, compiledNode, cell, plan, wires: wired.map(({ output }) => output), facts, place };
}
