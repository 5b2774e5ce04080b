// Explains a value of a node that pairs or steps through rows, and fetches the input rows that the node names.
import type { CellQuery, InputSources, InputsExplanation } from "../../schemas/insights.ts";
import { Fault } from "../errors.ts";
import { planOf } from "../graph/compiled-nodes.ts";
import type { NodeAnalysis } from "../graph/node-analysis.ts";
import type { Explainer, InputRows } from "../graph/node-insights.ts";
import { inputsOf, type OutputRef, printRef } from "../graph/wiring.ts";
import { listed, quote } from "../message-text.ts";
import { cellsByName } from "../plan/column-names.ts";
import { countPlan } from "../plan/counting.ts";
import { ref } from "../plan/expressions.ts";
import type { RowReader } from "../plan/row-reader.ts";
import { join, limit, type Plan, selected, values, withRowNumbers } from "../plan/steps.ts";
import { INTEGER } from "../plan/type-rules.ts";
import { requireRow, rowAt } from "./row-lookups.ts";

const numbersPlan = (rows: readonly number[]): Plan =>
  values(
    [{ name: "row", type: INTEGER }],
    rows.map((row) => [String(row)]),
  );

/** One page of the rows, each with all its cells. */
async function fetchRows(
  results: RowReader,
  input: Plan,
  rows: InputRows["rows"],
  query: CellQuery,
): Promise<Pick<InputSources, "count" | "rows">> {
  const [count, page] =
    "kind" in rows
      ? [Number((await rowAt(results, countPlan(rows), 1))[0]), limit(rows, query.limit, query.offset)]
      : [rows.length, numbersPlan(rows.slice(query.offset, query.offset + query.limit))];
  if (count <= query.offset || query.limit === 0) return { count, rows: [] };
  const [wanted, [left]] = selected(page, "wanted", page.columns.slice(0, 1).map(ref));
  const [numbered, number] = withRowNumbers(input);
  const [all, [right, ...cells]] = selected(numbered, "input", [number, ...input.columns.map(ref)]);
  const found = join(wanted, await results.reusable(all), { how: "inner", on: left ? [{ left, right }] : [] });
  const fetched = await results.cells(selected(found, "cell", [right, ...cells])[0]);
  return { count, rows: fetched.map(([row, ...cells]) => ({ row: Number(row), cells })) };
}

export async function explainByInputs(
  results: RowReader,
  { node, definition, compiledNode }: NodeAnalysis,
  [output, plan]: readonly [OutputRef, Plan],
  explainer: Explainer,
  query: CellQuery,
): Promise<InputsExplanation> {
  const { row, column } = query;
  const type = plan.columns.find(({ name }) => name === column)?.type;
  if (!type || !explainer.columns.includes(column))
    throw new Fault(`${printRef(output)} explains ${listed(explainer.columns.map(quote))}, not ${quote(column)}.`);
  const shown = await requireRow(results, printRef(output), await results.reusable(plan), row);
  const cells = cellsByName(plan.columns, shown);
  const { sentence, sources } = await explainer.explain({ row, column, cells }, results);

  const wires = inputsOf(node).flatMap((wire, port) => (wire ? { wire, label: definition?.inputs[port]?.label } : []));
  const inputs: InputSources[] = [];
  for (const source of sources) {
    const [feed, { wire, label = "Input" } = {}] = [compiledNode?.feeds[source.input], wires[source.input]];
    if (!feed || !wire) throw new RangeError(`${node.id} has no input ${source.input}.`);
    const input = planOf(feed);
    const rows = await fetchRows(results, input, source.rows, query);
    if (rows.count)
      inputs.push({
        input: source.input,
        label,
        output: printRef(wire),
        columns: input.columns,
        used: source.columns,
        ...rows,
      });
  }
  return { value: cells.get(column) ?? null, type, sentence, inputs };
}
