import { beforeEach, expect, test } from "vitest";
import { searchNodes } from "../../app/editor/shell/search.ts";
import { CATALOG } from "../../app/editor/shell/catalog.tsx";
import { addEntry } from "../../app/editor/state/node-actions.ts";
import { recipeSettings, watchRecipes } from "../../app/editor/state/recipes.ts";
import { edit, redo, select, showProject, undo, UNSAVED, useEditor } from "../../app/editor/state/store.ts";
import { set } from "../../engine/document/changes.ts";
import { changeNode, connect } from "../../engine/graph/edits.ts";
import { registry } from "../../nodes/registry.ts";
import { analyse, lastColumnOf, problemsOf, rowsOf } from "../support/engine.ts";
import { projectOf, table } from "../support/projects.ts";

watchRecipes();

const sales = table(
  { order_id: "integer", shop: "text", month: "date", paid: "timestamp", "net amount": "decimal", units: "integer" },
  [
    [1, "A", "2024-01-01", "2024-01-09 10:00:00", "10.00", 1],
    [2, "A", "2024-02-01", "2024-02-09 10:00:00", null, 2],
    [3, "B", "2025-01-01", "2025-01-09 10:00:00", "15.00", 4],
  ],
);
const found = (words) => searchNodes(CATALOG, words)[0];
/** Those with a second input wait for it, and are tested beside their nodes. */
const recipes = CATALOG.filter(({ type, recipe }) => recipe && registry[type].inputs.length < 2);

test.each([
  ["year to date", "Year to date"],
  ["Year-to-Date", "Year to date"],
  ["YTD", "Year to date"],
  ["mtd", "Month to date"],
  ["YoY", "Year over year"],
  ["last year", "Same period last year"],
  ["multi-row", "Balance"],
  ["multi row formula", "Balance"],
  ["balance", "Balance"],
  ["floor", "Floor or cap"],
  ["smoothing", "Exponential average"],
  ["7-day moving average", "Moving average"],
  ["interpol", "Interpolate"],
  ["running formula", "Running Formula"],
  ["window", "Window"],
  ["rea", "Read"],
  ["lookup", "Join"],
  ["reconcile", "Reconcile two lists"],
  ["bank reconciliation", "Reconcile two lists"],
  ["org chart", "Roll up a tree"],
  ["bom", "Bill of materials"],
  ["carry", "Fill"],
  ["remaining stock", "Running Formula"],
  ["allocate", "Allocate"],
  ["fifo", "Allocate"],
  ["cogs", "Cost of sales, first in, first out"],
  ["apply payments", "Apply payments to invoices"],
  ["top 3", "Rank"],
])("%s finds %s first", (words, label) => expect(found(words).label).toBe(label));

test("until something is typed, the nodes alone are listed", () => {
  expect(searchNodes(CATALOG, " ").map(({ type }) => type)).toEqual(Object.keys(registry));
});

const filledIn = async ({ type, recipe }, nodes) => ({
  type,
  ...recipeSettings(recipe, await analyse(nodes), { node: projectOf(nodes).nodes.at(-1).id }),
});

const staff = table({ id: "integer", manager_id: "integer", qty: "integer" }, [[2, 1, 5]]);

test("a funnel's recipe leaves only the steps to choose, since they depend on the values", async () => {
  const nodes = [sales, await filledIn(found("Conversion funnel"), [sales])];
  expect(await problemsOf(nodes)).toEqual([expect.stringMatching(/^steps: Add at least one step/)]);
});

test.each(recipes.filter(({ type }) => type !== "funnel"))(
  "$label is found by its name, and runs as it is added",
  async (entry) => {
    const input = entry.type === "hierarchy" ? staff : sales;
    const nodes = [input, await filledIn(entry, [input])];
    expect(found(entry.label)).toBe(entry);
    expect(await problemsOf(nodes)).toEqual([]);
    expect(await rowsOf(nodes)).toHaveLength(3);
  },
);

test.each([
  ["balance", ["10.00", "10.00", "25.00"]],
  ["ytd", ["10.00", "10.00", "15.00"]],
  ["yoy", [null, null, "0.5"]],
])("%s takes the measure and the date, and gets past a null", async (words, values) => {
  expect(await lastColumnOf([sales, await filledIn(found(words), [sales])])).toEqual(values);
});

test("year to date restarts with a numbered year", async () => {
  const numbered = table({ year: "integer", month: "integer", amount: "integer" }, [
    [2024, 12, 2],
    [2024, 11, 1],
    [2025, 1, 4],
  ]);
  expect(await lastColumnOf([numbered, await filledIn(found("ytd"), [numbered])])).toEqual(["3", "1", "4"]);
});

test("a balance of durations is a duration", async () => {
  const hours = table({ worked: "duration" }, [["01:30:00"], ["-02:00:00"], ["00:45:00"]]);
  const node = await filledIn(found("floor"), [hours]);
  expect(await lastColumnOf([hours, node])).toEqual(["01:30:00", "00:00:00", "00:45:00"]);
});

const nodeOf = (id) => useEditor.getState().analysis.nodes.get(id);
const summed = (id = "window1") => nodeOf(id).settings.aggregations[0].column;
const wire = () => edit((project) => connect(project, { node: "table1" }, { node: "window1", port: 0 }, registry));
const LOOSE = { at: { x: 0, y: 300 } };

beforeEach(() => showProject({ ...UNSAVED, project: projectOf([sales, { type: "limit", count: 2 }]) }));

test.each([
  ["after the selected node", {}, "window1"],
  ["on a wire", { into: { node: "limit1", port: 0 } }, "window1"],
  ["in place of a node", { replaces: "limit1" }, "limit1"],
])("a recipe that is added %s is filled in at once", (_, placement, id) => {
  select(["table1"]);
  addEntry(found("ytd"), placement);
  expect([nodeOf(id).state, summed(id)]).toEqual(["ready", "net amount"]);
});

test("a loose recipe is filled in with its wire, in the same undo step", () => {
  addEntry(found("ytd"), LOOSE);
  expect(nodeOf("window1").settings.aggregations).toMatchObject([{ function: "sum", frame: { within: "year" } }]);
  const seen = [wire, undo, redo, undo, wire].map((step) => (step(), summed()));
  expect(seen).toEqual(["net amount", undefined, "net amount", undefined, "net amount"]);
  expect(nodeOf("window1").state).toBe("ready");
});

test("a loose recipe keeps the user's own changes", () => {
  addEntry(found("ytd"), LOOSE);
  edit((project) => changeNode(project, "window1", [set(["aggregations", 0, "name"], "mine")]));
  wire();
  expect([nodeOf("window1").settings.aggregations[0].name, summed()]).toEqual(["mine", undefined]);
});
