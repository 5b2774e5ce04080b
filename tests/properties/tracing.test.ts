// The sources of a value are complete, and those of a sum are no more than it needs.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { registry } from "../../nodes/registry.ts";
import { FRAMED_FUNCTIONS, UNFRAMED_FUNCTIONS } from "../reference/functions.ts";
import { engine, jobOf, preview } from "../support/engine.ts";
import { folderWith } from "../support/folders.ts";
import { table } from "../support/projects.ts";
import { near, SCALE, seed } from "./agreement.ts";
import { framed, frames, named, sorts, tables } from "./arbitraries.ts";
import { ADDS, SOURCE_COLUMNS } from "./pipeline-builder.ts";
import { pipelineWith } from "./pipelines.ts";
import { nodes, shifts, sortFor, unframed } from "./window-nodes.ts";

const NAMES = Object.keys(SOURCE_COLUMNS);
/** A Read Table needs a server. Its rows are traced in tests/engines. */
const TYPES = Object.keys(registry).filter((type) => type !== "read-table");
/** These have many more ways to go wrong than the others. */
const RUNS = { window: 5, join: 3 };
const RAISE = 1000;

const assertOver = (property, runs) =>
  fc.assert(property, { seed: seed(), numRuns: Math.ceil(runs * SCALE), endOnFailure: true });

/** The pipeline's nodes over these rows. Each version of a file has a name of its own. */
function nodesOver({ nodes }, tables, folder) {
  return nodes.map((node) => {
    const rows = tables[node.id];
    if (node.type !== "read") return rows ? { ...node, rows } : node;
    const text = [["id", ...NAMES], ...rows.map((row, id) => [id, ...row])]
      .map((row) => row.map((cell) => (cell === null ? "" : `"${cell}"`)).join(","))
      .join("\n");
    const path = `${fc.hash(text)}.csv`;
    writeFileSync(join(folder, path), text);
    return { ...node, path, headerRow: 1, skipFooter: 0 };
  });
}

/** `change` is given each cell's value, its column like `table1.v`, and its row from 1. */
const changed = (tables, change) =>
  Object.fromEntries(
    Object.entries(tables).map(([id, rows]) => [
      id,
      rows.map((cells, index) => cells.map((value, place) => change(value, `${id}.${NAMES[place]}`, index + 1))),
    ]),
  );

/** Another value, which is null or not like the old one where a function may have skipped nulls. */
function otherThan(value, column, p) {
  const { values, kind } = SOURCE_COLUMNS[column.split(".")[1]];
  const others = values.filter(
    (each) => each !== value && !(p.skipping.has(column) && (each === null) !== (value === null)),
  );
  const other = others.length ? p.pick(...others) : value;
  return kind === "amount" && other !== null ? other + p.pick(0, 40) : other;
}

const seen = { types: new Set(), cells: 0, withSources: 0, withChanges: 0, sums: 0 };

async function checkCell(p, folder, { output }, { name: column, adds }, row) {
  const project = nodesOver(p, p.tables, folder);
  const { value, type, sources } = await engine.traces.cells(jobOf(project, { folder }), { output, row, column }, 1000);
  const about = `${output} row ${row} ${column} from ${JSON.stringify(sources)} in ${JSON.stringify(project)}`;
  const listed = sources.flatMap(({ node, column, rows }) =>
    rows.map((row) => ({ column: `${node}.${column}`, row, value: p.tables[node][row - 1][NAMES.indexOf(column)] })),
  );
  async function valueWith(change) {
    const { columns, rows } = await preview(nodesOver(p, changed(p.tables, change), folder), { folder, node: output });
    return rows[row - 1]?.[columns.findIndex(({ name }) => name === column)];
  }

  // All at once, since a change in any one of them would show.
  let changes = 0;
  const after = await valueWith((old, column, row) => {
    if (p.steering.has(column) || listed.some((cell) => cell.column === column && cell.row === row)) return old;
    changes++;
    return otherThan(old, column, p);
  });
  const isClose = type.kind === "number" && value !== null && after !== null && near(Number(after), Number(value));
  expect(isClose ? value : after, about).toBe(value);
  seen.cells++;
  seen.withSources += Math.sign(listed.length);
  seen.withChanges += Math.sign(changes);

  const terms = listed.filter((cell) => cell.value !== null);
  if (adds === ADDS.not || terms.some((cell) => p.steering.has(cell.column))) return;
  if (terms.length > 1) seen.sums++;
  const total = terms.reduce((sum, cell) => sum + cell.value, 0);
  if (adds >= ADDS.exactly) return expect(total, about).toBe(Number(value));
  // A join may repeat a row, so that its cell counts several times. Each must count at least once.
  expect(total, about).toBeLessThanOrEqual(Number(value));
  if (terms.length === 0) return;
  const term = p.pick(...terms);
  const raised = await valueWith((old, column, row) =>
    column === term.column && row === term.row ? old + RAISE : old,
  );
  expect(raised - value, about).toBeGreaterThanOrEqual(RAISE);
}

describe("changing the cells that are not listed, and steer no rows, leaves the value as it is", () => {
  test.each(TYPES)("in pipelines with a %s", (type) => {
    const folder = folderWith();
    async function check(draw) {
      const [p, flows] = pipelineWith(type, draw);
      const project = nodesOver(p, p.tables, folder);
      const counts = [];
      for (const { output } of flows) counts.push((await preview(project, { folder, node: output })).rows.length);
      fc.pre(counts.every((count) => count > 0) && p.nodes.some((node) => node.type === type));
      seen.types.add(type);
      // A flow's last column is the one that its node did most to.
      for (const [index, flow] of flows.entries())
        for (const column of new Set([flow.columns.at(-1), p.pick(...flow.columns)].slice(index === 1 ? 1 : 0)))
          await checkCell(p, folder, flow, column, p.between(1, counts[index]));
    }
    return assertOver(fc.asyncProperty(fc.gen(), check), RUNS[type] ?? 1);
  });

  test("and those pipelines had every node type, and values worth tracing", () => {
    expect([...seen.types]).toEqual(TYPES);
    expect(seen.withSources / seen.cells).toBeGreaterThan(0.7);
    expect(seen.withChanges / seen.cells).toBeGreaterThan(0.9);
    expect(seen.sums / seen.cells).toBeGreaterThan(0.05);
  });
});

describe("a window's traced rows are those that it explains, and its own where that is part of the value", () => {
  async function compare(input, node, pick) {
    fc.pre(input.rows.length > 2);
    const job = jobOf([table(input.types, input.rows.map(Object.values)), { ...node, id: "node", rowOrder: "input" }]);
    for (const [index, { name: column, function: name, result = "value" }] of (
      node.aggregations ?? node.shifts
    ).entries()) {
      const query = { row: 1 + ((pick + index) % input.rows.length), column, offset: 0, limit: 99 };
      const { sources } = await engine.insights.explain(job, "node", query);
      const { inputs } = await engine.traces.step(job, { output: "node", ...query });
      const own = name === "share" || result !== "value" ? [query.row] : [];
      const explained = [...new Set([...sources.map(({ inputRow }) => inputRow), ...own])].sort((a, b) => a - b);
      expect(
        inputs.flatMap(({ rows }) => rows.map(({ row }) => row)),
        column,
      ).toEqual(explained);
    }
  }
  const agrees = (settings) => assertOver(fc.asyncProperty(tables(), settings, fc.nat(99), compare), 1);
  const some = (names, make) =>
    fc.shuffledSubarray(names, { minLength: 3, maxLength: 3 }).chain((drawn) => named(drawn.map(make)));

  test.each(["rows", "groups", "values", "day"])("in a frame of %s", (unit) =>
    agrees(
      nodes("window", sortFor(unit), { aggregations: some(FRAMED_FUNCTIONS, (name) => framed(name, frames(unit))) }),
    ),
  );
  test("without a frame", () =>
    agrees(nodes("window", sorts(1), { aggregations: some(UNFRAMED_FUNCTIONS, unframed) })));
  test("in a Shift", () => agrees(nodes("shift", sorts(), { shifts: shifts() })));
});
