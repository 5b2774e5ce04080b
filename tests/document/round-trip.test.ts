import fc from "fast-check";
import { expect, test } from "vitest";
import { set } from "../../engine/document/changes.ts";
import { isNewer, parseProject, printProject, refuseNewer, requireCurrent } from "../../engine/document/project.ts";
import { changeNode } from "../../engine/graph/edits.ts";

const parse = (text) => parseProject(text, "p.json");
const saved = (json) => `${JSON.stringify(json, null, 2)}\n`;
const withNodes = (nodes, more) => saved({ format: "mullion", version: 1, nodes, ...more });
const holding = (json) => withNodes([{ id: "a", type: "future", x: "?" }]).replace('"?"', json);

test("any JSON comes back byte for byte", () => {
  const values = fc.jsonValue({ stringUnit: "binary" });
  fc.assert(
    fc.property(values, (value) => {
      const text = saved({ nodes: [{ value, type: "future", id: "a" }], value, version: 1, format: "mullion" });
      expect(printProject(parse(text))).toBe(text);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test.each(["9007199254740993", "1.50", "1.0", "-0", "1E5", "1e400", "0.1234567890123456789012", '"\\ud800"'])(
  "%s keeps its spelling, through an edit too",
  (json) => {
    const project = parse(holding(json));
    expect(printProject(project)).toBe(holding(json));
    expect(printProject(changeNode(project, "a", [set(["label"], "A")]))).toContain(`"x": ${json},`);
  },
);

test.each([
  ["__proto__", { id: "b", polluted: true }],
  ["__proto__", 5],
  ["__proto__", null],
  ["constructor", { name: "x" }],
  ["toJSON", 1],
  ["isLosslessNumber", true],
])("a key named %s, holding %j, is a key like any other", (key, value) => {
  const node = { id: "a", type: "future", [key]: value, inner: { [key]: value } };
  const project = parse(withNodes([node], { [key]: value }));
  expect(printProject(project)).toBe(withNodes([node], { [key]: value }));
  expect(printProject(changeNode(project, "a", [set(["inner", "more"], 1)]))).toBe(
    withNodes([{ ...node, inner: { ...node.inner, more: 1 } }], { [key]: value }),
  );
  expect(project.nodes[0].polluted).toBeUndefined();
});

test("another layout is saved in Mullion's, with no default written in", () => {
  const json = { nodes: [{ type: "sort", id: "s", sortBy: [{ column: "a" }] }], version: 1, format: "mullion" };
  expect(printProject(parse(JSON.stringify(json)))).toBe(saved(json));
});

test("a project is frozen at every depth", () => {
  expect(() => parse(holding('{"list": []}')).nodes[0].x.list.push(1)).toThrow(TypeError);
});

test("a newer version opens, but is never current and never replaced", () => {
  const text = withNodes([], { version: 3 });
  const message = "p.json needs a newer Mullion: it is format version 3, and this one reads up to 2.";
  expect([isNewer(parse(text)), isNewer(parse(withNodes([])))]).toEqual([true, false]);
  expect(() => requireCurrent(parse(text), "p.json")).toThrow(message);
  expect(() => refuseNewer(text, "p.json")).toThrow(message);
  expect(() => parse(withNodes("of a new shape", { version: 3 }))).toThrow(message);
  expect(() => refuseNewer("{ broken", "p.json")).not.toThrow();
});

test.each([
  ['{\n  "format": "mullion",\n  nodes\n}', /^p.json is not valid JSON: .* at line 3, column 3\.$/],
  ['{"nodes": [', /^p.json is not valid JSON: .* at line 1, column 12\.$/],
  ['{"a": 1, "a": 2}', /^p.json is not valid JSON: Duplicate key 'a' .* at line 1, column 11\.$/],
  ["", /^p.json is not valid JSON: .* at line 1, column 1\.$/],
  ["[".repeat(100_000), "p.json is nested too deeply: 500 levels is the most."],
  ["null", 'p.json is not a Mullion project: it lacks "format": "mullion".'],
  [withNodes(undefined), 'p.json cannot be opened: nodes: "nodes" is missing.'],
  [withNodes([], { version: "1" }), 'version: "version" must be a number, not "1".'],
  [withNodes([5]), 'nodes.0: Each entry of "nodes" must be an object, not 5.'],
  [withNodes([{ id: "a" }, { id: "a" }]), 'Two nodes have the id "a".'],
  [withNodes([{ id: "a.b" }]), 'The id "a.b" must be a letter followed by'],
])("a broken file is refused: case %#", (text, message) => {
  expect(() => parse(text)).toThrow(message);
});
