// Runs files of acceptance cases on real tables. MULLION_CASE_FILES lists them, as PATH lists folders.
import { readFileSync } from "node:fs";
import { delimiter } from "node:path";
import { describe, expect, test } from "vitest";
import { near, plain } from "../properties/agreement.ts";
import { preview, run } from "../support/engine.ts";
import { projectOf } from "../support/projects.ts";
import { connected, readTable, writeTable } from "./support/nodes.ts";
import { freshName, KINDS } from "./support/servers.ts";

const FILES = process.env.MULLION_CASE_FILES?.split(delimiter) ?? [];
const CASES = FILES.flatMap((path) => JSON.parse(readFileSync(path, "utf8")));

async function onServer(node, kind) {
  if (node.type !== "table") return node;
  const [table, id] = [freshName("case"), `${node.id}_source`];
  const columns = [...node.columns, { name: "_place", type: "integer" }];
  const rows = node.rows.map((row, place) => [...row, place]).reverse();
  await run([{ type: "table", columns, rows }, writeTable(kind, table, "create")], connected);
  const picked = node.columns.map(({ name }) => ({ column: kind === "trino" ? name.toLowerCase() : name, name }));
  return [
    readTable(kind, table, { id, sortBy: [{ column: "_place" }] }),
    { id: node.id, type: "select", inputs: [id], columns: picked },
  ];
}

describe.skipIf(CASES.length === 0).each(KINDS)("%s", (kind) => {
  test.for(CASES)("$title", async ({ project: { nodes, ...rest }, expect: checks }) => {
    const moved = [];
    for (const node of nodes) moved.push(await onServer(node, kind));
    for (const { node, columns, rows } of checks) {
      const page = await preview(projectOf(moved.flat(), rest), { ...connected, node });
      const valuesOf = (cells) => cells.map((row) => row.map((cell, index) => plain(cell, page.columns[index].type)));
      const wanted = valuesOf(rows);
      const got = valuesOf(page.rows).map((row, r) =>
        row.map((value, c) => (near(value, wanted[r]?.[c]) ? wanted[r][c] : value)),
      );
      expect(page.columns.map(({ name }) => name)).toEqual(columns);
      expect(got).toEqual(wanted);
    }
  });
});
