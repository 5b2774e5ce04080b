// Follows a row through every node after it.
import type { Column } from "../../../../schemas/column-types.ts";
import type { Journey, JourneyStop, ReachedRows, RowAddress } from "../../../../schemas/journey.ts";
import { Fault } from "../../../errors.ts";
import { outputName, requireNode, requirePlan } from "../../../graph/analysis-lookups.ts";
import type { Analysis } from "../../../graph/analysis.ts";
import type { CompiledNode } from "../../../graph/compiled-nodes.ts";
import { type NodeAnalysis, portIndex } from "../../../graph/node-analysis.ts";
import { inputsOf, parseRef, printRef } from "../../../graph/wiring.ts";
import { ref, TRUE } from "../../../plan/expressions.ts";
import type { RowReader } from "../../../plan/row-reader.ts";
import { filter, limit, type Plan, selected, withRowNumbers, withWindows } from "../../../plan/steps.ts";
import { overAll } from "../../../plan/windows.ts";
import { present } from "../../../validation/report.ts";
import { requireRow } from "../../row-lookups.ts";
import { markedOutputs } from "./marked-outputs.ts";
import { reasonsOf } from "./reasons.ts";

const MOST_LISTED = 5;
const RENUMBERED =
  "This node computes the rows before it again, so the row cannot be told among them. Ask from a row of the source.";

export interface JourneyReader extends RowReader {
  /** Does work that may run these statements, and computes what they share only once. */
  sharing<T>(statements: readonly Plan[], work: () => Promise<T>): Promise<T>;
}

/** Does work on a node's rows, or else throws the Fault that says why it has none. */
export type OnNode = <T>(id: string, work: () => Promise<T>) => Promise<T>;

/** The first few marked rows: how many there are, the row's number, and its cells. */
function listing(marked: Plan, mark: Column, columns: readonly Column[]): Plan {
  const [numbered, number] = withRowNumbers(marked);
  const [rows, [count]] = withWindows(filter(numbered, ref(mark)), { partitionBy: [], orderBy: [] }, [
    overAll("count", TRUE),
  ]);
  return limit(selected(rows, "cell", [count, number, ...columns.map(ref)])[0], MOST_LISTED);
}

/** One that names an earlier node may compute it again, and so give a row that its input does not have. */
const looksBack = ({ node, definition }: NodeAnalysis): boolean =>
  !!definition?.nodeSettings?.some((setting) => node[setting] !== undefined);

export async function journeyOf(
  reader: JourneyReader,
  analysis: Analysis,
  address: RowAddress,
  onNode: OnNode,
): Promise<Journey> {
  const from = parseRef(address.output);
  const [origin, plan] = [requireNode(analysis, from.node), requirePlan(analysis, from)];
  const { row } = address;
  const cells = await onNode(from.node, () => requireRow(reader, address.output, plan, row));
  const start = { output: printRef(from), columns: plan.columns, rowCount: 1, rows: [{ row, cells }] };
  const port = portIndex(origin.definition, from.port);
  const { mark, ports, renumbered } = markedOutputs(
    analysis,
    { compiledNode: origin.compiledNode as CompiledNode, port },
    row,
  );
  const listings = new Map(
    [...ports].map(([id, marked]) => {
      const outputs = requireNode(analysis, id).compiled?.outputs ?? [];
      const listed = marked.map((rows, index) => rows && listing(rows, mark, outputs[index]?.columns ?? []));
      return [id, listed];
    }),
  );
  const reached = new Map<string, ReachedRows>([[start.output, start]]);

  async function rowsOf({ node, definition, compiled }: NodeAnalysis): Promise<(ReachedRows | undefined)[]> {
    const outputs = [];
    for (const [index, listed] of (listings.get(node.id) ?? []).entries()) {
      const found = listed ? await reader.cachedRows(listed) : [];
      outputs.push(
        found[0] && {
          output: printRef({ node: node.id, port: definition?.outputs[index]?.name }),
          columns: compiled?.outputs[index]?.columns ?? [],
          rowCount: Number(found[0][0]),
          rows: found.map(([, row, ...cells]) => ({ row: Number(row), cells })),
        },
      );
    }
    return outputs;
  }

  async function stopAt(each: NodeAnalysis): Promise<JourneyStop | undefined> {
    const node = each.node.id;
    const inputs = inputsOf(each.node).flatMap((wire) => (wire ? [reached.get(printRef(wire))] : []));
    const arrivals = [...new Set(present(inputs))].map(({ output, rows }) => ({ output, row: rows[0]?.row ?? 0 }));
    if (arrivals.length === 0 && !(looksBack(each) && listings.get(node)?.[0])) return undefined;
    try {
      return await onNode(node, async () => {
        const byPort = await rowsOf(each);
        const known = { node, arrivals, outputs: present(byPort) };
        if (arrivals.length + known.outputs.length === 0) return undefined;
        if (renumbered.has(node) && looksBack(each) && known.outputs.length === 0)
          return { ...known, outcome: "unknown", reasons: [{ sentence: RENUMBERED }] };
        const reasons = await reasonsOf(analysis, each, inputs, byPort, reader);
        return { ...known, outcome: byPort[0] ? "passed" : "dropped", reasons };
      });
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      const [first] = error.problems;
      const culprit = first?.node && first.node !== node && analysis.nodes.get(first.node);
      const sentence = `This node gives no rows${culprit ? `, because of ${outputName(culprit)}` : ""}. ${(first ?? error).message}`;
      return { node, arrivals, outputs: [], outcome: "unknown", reasons: [{ sentence }] };
    }
  }

  return reader.sharing(present([...listings.values()].flat()), async () => {
    const stops: JourneyStop[] = [];
    for (const each of analysis.nodes.values()) {
      const stop = each === origin ? undefined : await stopAt(each);
      for (const rows of stop?.outputs ?? []) reached.set(rows.output, rows);
      if (stop) stops.push(stop);
    }
    return { start, stops };
  });
}
