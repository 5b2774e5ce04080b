import { expect, test } from "vitest";
import { parseProject, printProject } from "../../engine/document/project.ts";
import { fragmentOf, pasted } from "../../engine/graph/copy-paste.ts";
import { addNote, deleteNotes, notesOf, writeNote } from "../../engine/graph/notes.ts";
import { bypassed, canSplice, splice } from "../../engine/graph/rewiring.ts";
import { registry } from "../../nodes/registry.ts";
import { column, projectOf } from "../support/projects.ts";

const source = column("integer", [1]);
const filter = (condition, more) => ({ type: "filter", condition, ...more });
const inputsIn = ({ nodes }) => nodes.map(({ inputs }) => inputs);
const SPOT = { x: 10, y: 20 };

test("a loose node goes on a wire, which keeps its port", () => {
  const project = projectOf([
    source,
    filter("x > 0"),
    { type: "limit", inputs: ["filter1.rest"] },
    { type: "sort", inputs: [] },
  ]);
  expect(project.nodes.map((node) => canSplice(project, node, registry))).toEqual([false, false, false, true]);
  expect(inputsIn(splice(project, "sort1", { node: "limit1", port: 0 }, registry)).slice(2)).toEqual([
    ["sort1"],
    ["filter1.rest"],
  ]);
});

test("wires go around a run of nodes, but not from a second output or around a cycle", () => {
  const around = (nodes) => inputsIn(bypassed(projectOf(nodes), new Set(["filter1", "filter2"]), registry)).at(-1);
  expect(around([source, filter(), filter(), { type: "limit" }])).toEqual(["table1"]);
  expect(around([source, filter(), { type: "limit", inputs: ["filter1.rest"] }])).toEqual(["filter1.rest"]);
  expect(around([filter("", { inputs: ["filter2"] }), filter(), { type: "limit" }])).toEqual(["filter2"]);
});

const original = projectOf(
  [source, filter("x > $least", { "x-own": { kept: [1] } }), { type: "check", withdrawFrom: "filter1" }],
  {
    parameters: [
      { name: "least", default: "1" },
      { name: "unused", default: "" },
    ],
    notes: [{ id: "note1", text: "Hello", colour: "red" }],
    layout: { filter1: { x: 0, y: 0, pinned: true } },
  },
);

function paste(project, keepsWires) {
  const positions = new Map(["filter1", "check1", "note1"].map((id) => [id, SPOT]));
  const fragment = parseProject(printProject(fragmentOf(original, positions, registry)), "The clipboard");
  return pasted(project, fragment, { positions, keepsWires }, registry);
}

test("pasted nodes get new ids, refer to each other, and keep unknown keys", () => {
  const [project, ids] = paste(original, true);
  expect(ids).toEqual(["filter2", "check2", "note2"]);
  expect(project.nodes.slice(3)).toEqual([
    { ...original.nodes[1], id: "filter2" },
    { id: "check2", type: "check", inputs: ["filter2"], withdrawFrom: "filter2" },
  ]);
  expect(project.notes[1]).toEqual({ id: "note2", text: "Hello", colour: "red" });
  expect([project.layout.filter2, project.parameters]).toEqual([{ ...SPOT, pinned: true }, original.parameters]);
});

test("in another project they bring their parameters, and lose wires from outside", () => {
  const [project] = paste(projectOf([source]), false);
  expect(inputsIn(project).slice(1)).toEqual([[null], ["filter1"]]);
  expect(project.parameters).toEqual([original.parameters[0]]);
});

test("notes are added, written and deleted, and entries that cannot be shown are kept", () => {
  const odd = ["text", { text: "no id" }, { id: "table1" }];
  const project = writeNote(addNote(addNote(projectOf([source], { notes: odd }), "a", SPOT), "b", SPOT), "b", "Hi");
  expect(notesOf(project)).toEqual([
    { id: "a", text: "", index: 3 },
    { id: "b", text: "Hi", index: 4 },
  ]);
  const { notes, layout } = deleteNotes(project, new Set(["a", "b", "table1"]));
  expect([notes, layout]).toEqual([odd, {}]);
});
