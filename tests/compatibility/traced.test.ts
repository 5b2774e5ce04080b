// The stored projects have every node and setting, so every kind of column is traced here.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { openProject } from "../../app/local-job.ts";
import { printRef } from "../../engine/graph/wiring.ts";
import { registry } from "../../nodes/registry.ts";
import { traceColumns } from "./traced-columns.ts";

const VERSIONS = readdirSync(import.meta.dirname).filter((name) => name.startsWith("version-"));

const stored = (name) =>
  Promise.all(
    VERSIONS.map(async (version) => {
      const folder = join(import.meta.dirname, version);
      return { version, folder, project: await openProject(join(folder, `${name}.mullion.json`)) };
    }),
  );

const traced = new Set();

describe.each(await stored("files"))("$version", ({ folder, project }) => {
  test.each(project.nodes)("every column of $id is traced", async (node) => {
    for (const port of await traceColumns(project, node, { folder })) traced.add(port);
  });
});

test("those had rows on every port of every node type that needs no server", async () => {
  // tests/engines/compatibility.test.ts traces these.
  const onServers = (await stored("tables")).flatMap(({ project }) => project.nodes.map(({ type }) => type));
  const needsServer = (type) =>
    (registry[type].source ?? registry[type].sink)?.kind === "table" && onServers.includes(type);
  const ports = Object.keys(registry)
    .filter((type) => !needsServer(type))
    .flatMap((type) => registry[type].outputs.map(({ name }) => printRef({ node: type, port: name })));
  expect(ports.filter((port) => !traced.has(port))).toEqual([]);
});
