import { describe, expect, test } from "vitest";
import { append, move, remove, set } from "../../engine/document/changes.ts";
import { parseProject, printProject } from "../../engine/document/project.ts";
import { addNode, changeNode, connect, deleteNodes, freeId, moveNodes, rebasePaths } from "../../engine/graph/edits.ts";
import { registry } from "../../nodes/registry.ts";
import { projectOf, read, write } from "../support/projects.ts";

const original = () => ({
  "x-first": { deep: [{ er: null }] },
  format: "mullion",
  version: 1,
  parameters: [{ hint: 1, name: "p", default: "a" }],
  nodes: [
    { stray: 1, id: "read1", type: "read", path: "in.csv", "x-a": [] },
    {
      id: "window1",
      type: "window",
      inputs: ["read1"],
      aggregations: [
        { "x-b": 1, name: "a", frame: { "x-c": 2, from: -1, to: 0 } },
        { name: "b", stray: {} },
      ],
    },
    { id: "future1", type: "future", inputs: ["read1"], path: "in.csv" },
    { id: "sort1", type: "sort", inputs: ["read1"], sortBy: "unreadable" },
  ],
  layout: { read1: { y: 0, colour: "red", x: 0 }, stray: true },
});
const project = parseProject(JSON.stringify(original()), "p.json");
const inWindow = (change) => () => changeNode(project, "window1", [change]);
const items = (json) => json.nodes[1].aggregations;
const at = { x: 5, y: 6 };

// Each edit is paired with the same change made on plain JSON.
test.each([
  ["set", inWindow(set(["aggregations", 0, "frame", "from"], -6)), (json) => (items(json)[0].frame.from = -6)],
  ["set deep", inWindow(set(["aggregations", 1, "frame", "to"], 0)), (json) => (items(json)[1].frame = { to: 0 })],
  ["unset", inWindow(set(["aggregations", 0, "name"], undefined)), (json) => delete items(json)[0].name],
  ["append", inWindow(append(["aggregations"], {})), (json) => items(json).push({})],
  ["append to nothing", inWindow(append(["partitionBy"], "a")), (json) => (json.nodes[1].partitionBy = ["a"])],
  ["remove", inWindow(remove(["aggregations"], 0)), (json) => items(json).shift()],
  ["move", inWindow(move(["aggregations"], 0, 1)), (json) => items(json).reverse()],
  [
    "addNode",
    () => addNode(project, { id: "constructor", type: "limit" }, at),
    (json) => [json.nodes.push({ id: "constructor", type: "limit" }), (json.layout.constructor = at)],
  ],
  ["moveNodes", () => moveNodes(project, new Map([["read1", at]])), (json) => Object.assign(json.layout.read1, at)],
  [
    "deleteNodes",
    () => deleteNodes(project, new Set(["read1", "future1"]), registry),
    (json) => [(json.nodes[1].inputs = [null]), json.nodes.splice(2, 1), json.nodes.shift(), delete json.layout.read1],
  ],
  [
    "connect",
    () => connect(project, { node: "future1", port: "rest" }, { node: "window1", port: 2 }, registry),
    (json) => json.nodes[1].inputs.push(null, "future1.rest"),
  ],
  [
    "disconnect",
    () => connect(project, null, { node: "window1", port: 0 }, registry),
    (json) => (json.nodes[1].inputs = [null]),
  ],
  ["rebasePaths", () => rebasePaths(project, "/w", "/w/sub", registry), (json) => (json.nodes[0].path = "../in.csv")],
])("%s changes what it says, and no other key or its place", (_, edit, change) => {
  const expected = original();
  change(expected);
  expect(printProject(edit())).toBe(`${JSON.stringify(expected, null, 2)}\n`);
  expect(Object.isFrozen(edit().nodes[0])).toBe(true);
  expect(project).toEqual(original());
});

test("what an edit leaves alone is shared, and an edit that changes nothing gives the same project", () => {
  expect(moveNodes(project, new Map([["window1", at]])).nodes).toBe(project.nodes);
  expect(inWindow(set(["label"], "A"))().nodes[0]).toBe(project.nodes[0]);
  expect(inWindow(set(["aggregations", 0, "name"], "a"))()).toBe(project);
  expect(inWindow(set(["absent", "deep"], undefined))()).toBe(project);
  expect(changeNode(project, "gone", [set(["label"], "A")])).toBe(project);
});

test("a new id is not one that a loose wire points to", () => {
  expect(freeId(deleteNodes(project, new Set(["read1"]), registry), "read")).toBe("read2");
  expect(freeId(project, "limit")).toBe("limit1");
});

test.each([
  ["window1", "window1", "window1 cannot take its own rows: that would make a cycle."],
  ["window1", "read1", "read1 already feeds window1, so this connection would make a cycle."],
  ["window1", "future1", "future1 cannot be rewired, because this Mullion cannot read it."],
  ["window1", "sort1", "sort1 cannot be rewired, because this Mullion cannot read it."],
])("connecting %s to %s is refused with a reason", (from, to, reason) => {
  expect(() => connect(project, { node: from }, { node: to, port: 0 }, registry)).toThrow(reason);
});

describe("rebasePaths", () => {
  const parameters = [
    { name: "file", default: "data/in.csv" },
    { name: "root", default: "/data" },
  ];
  test.each([
    ["data/in.csv", "/w", "/w/data", "in.csv"],
    ["../in.csv", "/w/a", "/w/b/c", "../../in.csv"],
    ["in.csv", "/w/a", "/w", "a/in.csv"],
    ["in.csv", "", "a/b", "../../in.csv"],
    ["in.csv", ".", "a", "../in.csv"],
    ["../in.csv", "a", ".", "in.csv"],
    ["../other/in.csv", ".", "a", "../../other/in.csv"],
    ["./in.csv", "/w", "/w", "./in.csv"],
    ["/data/in.csv", "/w", "/w/a", "/data/in.csv"],
    ["${file}", "/w", "/w/a", "../${file}"],
    ["a/${file}/../x.csv", "/w", "/w/a", "${file}/../x.csv"],
    ["${root}/in.csv", "/w", "/w/a", "${root}/in.csv"],
    ["", "/w", "/w/a", ""],
  ])("%j from %j to %j is %j", (path, from, to, expected) => {
    const { nodes } = rebasePaths(projectOf([read(path), write(path)], { parameters }), from, to, registry);
    expect(nodes.map((node) => node.path)).toEqual([expected, expected]);
  });
});
