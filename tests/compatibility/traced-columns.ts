import { expect } from "vitest";
import { makerOf } from "../../engine/graph/column-lineage.ts";
import { parseRef, printRef } from "../../engine/graph/wiring.ts";
import { registry } from "../../nodes/registry.ts";
import { engine, jobOf, preview } from "../support/engine.ts";

/** The only columns that are made from no cell, by the node that makes them. Their copies have no sources either. */
const FROM_NO_CELL = {
  // It counts rows, whatever they hold.
  window: ({ aggregations }, name) =>
    aggregations.some((each) => each.name === name && each.function === "count" && !each.column && !each.expression),
  // No run of the stored rows is long enough to have the row that it takes.
  "analytic-query": (_, __, values) => values.every((value) => value === null),
  // It holds headings.
  unpivot: ({ nameColumn = "name" }, name) => name === nameColumn,
  // It tells the totals from the groups.
  aggregate: ({ totals }, name) => !!totals && name === "level",
  // Its range is in its settings.
  "generate-rows": ({ inputs = [] }) => inputs.length === 0,
};

/** The first row that has source cells in this column. Another may have been added, or not have matched. */
async function rowWithSources(job, query, values) {
  const rows = values.map((value, index) => ({ value, row: index + 1 }));
  for (const { row } of rows.toSorted((a, b) => (a.value === null) - (b.value === null))) {
    const { sources } = await engine.traces.sources(job, { ...query, row, limit: 0 });
    if (sources.some(({ used }) => used.length > 0)) return row;
  }
}

/** Traces each column of each of a node's ports, one step and all the way. Gives the ports that had rows, like `filter.rest`. */
export async function traceColumns(project, { id, type }, options) {
  const job = jobOf(project, options);
  const analysis = await engine.analyse(job);
  const traced = [];
  for (const { name: port } of registry[type].outputs) {
    const output = printRef({ node: id, port });
    const { columns, rows } = await preview(project, { ...options, node: output });
    if (rows.length === 0) continue;
    traced.push(printRef({ node: type, port }));
    for (const [index, { name: column }] of columns.entries()) {
      const [query, about] = [{ output, column, offset: 0, limit: 2 }, `${column} of ${output}`];
      const maker = makerOf(analysis, parseRef(output), column);
      const { node } = analysis.nodes.get(maker.node);
      const values = rows.map((cells) => cells[index]);
      const hasSources = !FROM_NO_CELL[node.type]?.(node, maker.name, values);
      const row = await rowWithSources(job, query, hasSources ? values : values.slice(0, 1));
      expect(row !== undefined, `whether ${about} has sources`).toBe(hasSources);

      const { value, sentence, inputs, source } = await engine.traces.step(job, { ...query, row: row ?? 1 });
      expect(value, about).toBe(values[(row ?? 1) - 1]);
      expect(sentence, about).toMatch(/^[^a-z].*\.$/);
      expect(sentence, about).not.toMatch(/undefined|NaN|\[object/);
      if (hasSources)
        expect(
          (source ? [source] : inputs).flatMap(({ used }) => used),
          about,
        ).not.toEqual([]);
    }
  }
  return traced;
}
