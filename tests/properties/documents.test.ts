// Whatever a file holds, it is kept through edits, and gives rows or a clear error.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { applyChanges, move, set } from "../../engine/document/changes.ts";
import { printJson, valueAt } from "../../engine/document/json.ts";
import { parseProject, printProject } from "../../engine/document/project.ts";
import { Fault } from "../../engine/errors.ts";
import { FORMULA_FUNCTIONS } from "../../engine/formula/functions/all.ts";
import { addNode, changeNode, connect, deleteNodes, freeId, moveNodes, rebasePaths } from "../../engine/graph/edits.ts";
import { allProblems } from "../../engine/graph/analysis-lookups.ts";
import { fragmentOf, pasted } from "../../engine/graph/copy-paste.ts";
import { bypassed } from "../../engine/graph/rewiring.ts";
import { registry } from "../../nodes/registry.ts";
import { analyse, preview } from "../support/engine.ts";
import { table } from "../support/projects.ts";
import { SCALE, seed } from "./agreement.ts";

const folder = join(import.meta.dirname, "../compatibility/version-1");
const EVERY_NODE = JSON.parse(readFileSync(join(folder, "files.mullion.json"), "utf8"));
const settings = (runs) => ({ seed: seed(), numRuns: Math.ceil(runs * SCALE) });

const pathsIn = (value, path = []) => [
  ...(path.length ? [path] : []),
  ...(typeof value === "object" && value
    ? Object.entries(value).flatMap(([key, each]) => pathsIn(each, [...path, Array.isArray(value) ? Number(key) : key]))
    : []),
];

/** An unknown key in every object, each with a number too long for JavaScript. */
function marked(value, counter) {
  if (Array.isArray(value)) return value.map((item) => marked(item, counter));
  if (typeof value !== "object" || !value) return value;
  const entries = Object.entries(value).map(([key, each]) => [key, marked(each, counter)]);
  return Object.fromEntries([["mine", `<${9007199254740993n + BigInt(counter.next++)}>`], ...entries]);
}

const marksIn = (value) => printJson(value ?? null).match(/"mine":\d{16}/g) ?? [];
const PLACE = { x: 8, y: 16 };

const EDITS = {
  move: (project, { id }) => moveNodes(project, new Map([[id, PLACE]])),
  label: (project, { id }) => changeNode(project, id, [set(["label"], "A")]),
  setting: (project, { id }) => changeNode(project, id, [set(["sortBy", 0, "direction"], "desc")]),
  reorder: (project, { id }) => changeNode(project, id, [move(["aggregations"], 0, 1)]),
  add: (project) => addNode(project, { id: freeId(project, "sort"), type: "sort" }, PLACE),
  wire: (project, { id }, other) => connect(project, { node: other.id }, { node: id, port: 0 }, registry),
  saveElsewhere: (project) => rebasePaths(project, "/a", "/b", registry),
  remove: (project, { id }) => deleteNodes(bypassed(project, new Set([id]), registry), new Set([id]), registry),
  paste(project, node) {
    const positions = new Map([[node.id, PLACE]]);
    const copied = parseProject(printProject(fragmentOf(project, positions, registry)), "clipboard");
    const [grown] = pasted(project, copied, { positions, keepsWires: true }, registry);
    expect(marksIn(grown.nodes.at(-1))).toEqual(marksIn(node));
    return grown;
  },
};

test("unknown keys and long numbers outlast any edits, and each save reads back the same", () => {
  const start = parseProject(JSON.stringify(marked(EVERY_NODE, { next: 0 })).replace(/"<(\d+)>"/g, "$1"), "p");
  const edits = fc.array(fc.tuple(fc.constantFrom(...Object.keys(EDITS)), fc.nat(), fc.nat()), {
    minLength: 4,
    maxLength: 12,
  });
  const holds = (steps) =>
    steps.reduce((project, [name, ...picks]) => {
      const [node, other] = picks.map((pick) => project.nodes[pick % project.nodes.length]);
      const going = name === "remove" ? marksIn([node, project.layout[node.id] ?? null]) : [];
      let edited = project;
      try {
        edited = EDITS[name](project, node, other);
      } catch (error) {
        if (!/cycle/.test(error.message)) throw error;
      }
      const saved = printProject(edited);
      const opened = parseProject(saved, "p");
      const kept = new Set(marksIn(opened));
      expect(marksIn(project).filter((mark) => !kept.has(mark) && !going.includes(mark))).toEqual([]);
      expect(printProject(opened)).toBe(saved);
      return opened;
    }, start);
  fc.assert(
    fc.property(edits, (steps) => void holds(steps)),
    settings(40),
  );
});

/** A sentence of Mullion's own, rather than a crash or the engine's complaint about a query. */
async function expectRowsOrClearError(work) {
  const error = await work().then(
    () => undefined,
    (thrown) => thrown,
  );
  if (!error) return;
  if (!(error instanceof Fault)) throw error;
  expect(error.message).not.toMatch(
    /Binder|Parser|syntax error|No function matches|INTERNAL|__row|\[object|undefined|DOUBLE|VARCHAR|INT(32|64)|std::|Overflow/,
  );
  expect(error.message).toMatch(/[.?]$/);
}

const ODD = [
  undefined,
  null,
  "",
  " ",
  0,
  -1,
  0.5,
  1e9,
  1e18,
  1e300,
  -1e300,
  true,
  [],
  {},
  [null],
  [[]],
  [{}],
  "start",
  "end",
  "units",
  "day",
  "note",
  "sales",
  "large.rest",
  "__proto__",
  "constructor",
  "'\"; --",
  "\0",
  "${x}",
  "*",
  "\ud800",
];

test("no value anywhere in a project gives anything but rows or a clear error", async () => {
  const changes = fc.tuple(
    fc.constantFrom(...pathsIn(EVERY_NODE)),
    fc.oneof({ weight: 5, arbitrary: fc.constantFrom(...ODD) }, fc.jsonValue({ maxDepth: 2 })),
  );
  const holds = ([path, value]) =>
    expectRowsOrClearError(async () => {
      const project = parseProject(JSON.stringify(applyChanges(EVERY_NODE, [set(path, structuredClone(value))])), "p");
      const analysis = await analyse(project, { folder });
      for (const { message } of allProblems(analysis)) expect(message).not.toMatch(/\[object|undefined/);
      for (const each of analysis.nodes.values()) if (each.settings) each.definition.describe(each.settings);
      const node = valueAt(project, [...path.slice(0, 2), "id"]);
      await preview(project, { folder, node: path[0] === "nodes" && typeof node === "string" ? node : "computed" });
    });
  await fc.assert(fc.asyncProperty(changes, holds), settings(250));
});

const ROWS = table({ s: "text", n: "integer", x: "number", d: "decimal", day: "date", at: "timestamp", b: "boolean" }, [
  [
    "a(%\\",
    "9223372036854775807",
    1e308,
    "99999999999999999999999999999999999.5",
    "9999-12-31",
    "0001-01-01T00:00:00",
    true,
  ],
  ["", "-9223372036854775808", -0.5, "-0.5", "2024-02-29", "2024-02-29T12:00:00.5", false],
  Array(7).fill(null),
]);

const { formula } = fc.letrec((tie) => ({
  formula: fc.oneof(
    { maxDepth: 3, depthSize: "small" },
    fc.constantFrom(
      "s",
      "n",
      "x",
      "d",
      "day",
      "at",
      "b",
      "null",
      "0",
      "-1",
      "2",
      "1.5",
      "1e9",
      "999999999999",
      "''",
      "'month'",
      "'%d'",
      "'('",
      "'UTC'",
      "date '2025-01-01'",
    ),
    fc
      .tuple(
        tie("formula"),
        fc.constantFrom("+", "-", "*", "/", "%", "||", "=", "<", "and", "like", "is distinct from"),
        tie("formula"),
      )
      .map((parts) => `(${parts.join(" ")})`),
    fc
      .tuple(
        fc.constantFrom("cast", "try_cast"),
        tie("formula"),
        fc.constantFrom("text", "integer", "decimal(38, 30)", "number", "boolean", "date", "timestamp"),
      )
      .map(([how, value, type]) => `${how}(${value} as ${type})`),
    {
      weight: 3,
      arbitrary: fc
        .tuple(fc.constantFrom(...FORMULA_FUNCTIONS), fc.array(tie("formula"), { minLength: 3, maxLength: 3 }))
        .map(([[name, { takes }], args]) => `${name}(${args.slice(0, takes.length)})`),
    },
  ),
}));

test("no formula gives anything but values or a clear error", async () => {
  const cutShort = fc
    .tuple(formula, fc.nat(20), fc.string({ unit: "binary", maxLength: 2 }))
    .map(([text, at, stray]) => text.slice(0, at) + stray + text.slice(at + 1));
  const holds = (expression) =>
    expectRowsOrClearError(() => preview([ROWS, { type: "formula", columns: [{ name: "r", expression }] }]));
  await fc.assert(fc.asyncProperty(fc.oneof({ weight: 4, arbitrary: formula }, cutShort), holds), settings(1500));
});
