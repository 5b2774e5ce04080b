// A node that explains itself may speak of rows that gave the value nothing, such as an event that came too late.
import type { Cell } from "../../../../schemas/column-types.ts";
import type { CellAddress } from "../../../../schemas/tracing.ts";
import type { Analysis } from "../../../graph/analysis.ts";
import { findExplainer, requireNode, requirePlan } from "../../../graph/analysis-lookups.ts";
import { planOf } from "../../../graph/compiled-nodes.ts";
import { parseRef } from "../../../graph/wiring.ts";
import { cellsByName } from "../../../plan/column-names.ts";
import { ref } from "../../../plan/expressions.ts";
import type { RowReader } from "../../../plan/row-reader.ts";
import { findRows, rowSet, unionOf } from "../row-sets.ts";
import { WHOLE_ROW } from "./demands.ts";
import { nameOf, type OutputCells } from "./node-cells.ts";

/** Adds those rows to a step's, with no cell marked. `shown` is the row that the value is in. */
export async function withExplainedRows(
  reader: RowReader,
  analysis: Analysis,
  { output, row, column }: CellAddress,
  shown: readonly Cell[],
  found: readonly OutputCells[],
): Promise<readonly OutputCells[]> {
  const wire = parseRef(output);
  const explainer = findExplainer(analysis, wire);
  if (!explainer?.columns.includes(column)) return found;
  const cells = cellsByName(requirePlan(analysis, wire).columns, shown);
  const feeds = requireNode(analysis, wire.node).compiledNode?.feeds ?? [];
  const byPlan = new Map(found.map((each) => [each.plan, each]));
  for (const { input, rows } of (await explainer.explain({ row, column, cells }, reader)).sources) {
    const [feed, [number]] = [feeds[input], "kind" in rows ? rows.columns : []];
    const named = "kind" in rows ? number && (await findRows(reader, rows, ref(number))) : rowSet(rows);
    if (!feed || !named?.count) continue;
    const plan = planOf(feed);
    const known = byPlan.get(plan)?.cells;
    const whole = await unionOf(reader, [named, known?.get(WHOLE_ROW) ?? named]);
    const node = requireNode(analysis, feed.compiledNode.id);
    const merged = new Map(known).set(WHOLE_ROW, whole);
    byPlan.set(plan, { output: nameOf(analysis, feed), node, port: feed.port, plan, cells: merged });
  }
  const portOf = ({ plan }: OutputCells): number => feeds.findIndex((feed) => planOf(feed) === plan);
  return [...byPlan.values()].sort((a, b) => portOf(a) - portOf(b));
}
