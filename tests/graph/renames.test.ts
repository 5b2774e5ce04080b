import { expect, test } from "vitest";
import { append, move, remove, set } from "../../engine/document/changes.ts";
import { makerOf } from "../../engine/graph/column-lineage.ts";
import { isNeeded } from "../../engine/graph/renames/offer.ts";
import { rewired } from "../../nodes/join/swapping.ts";
import { linesOf } from "../support/engine.ts";
import { projectOf, read, table, write } from "../support/projects.ts";
import { analysed, changing, offerAfter, swapping } from "./editing.ts";

const orders = table({ customer: "integer", name: "text", country: "text", amount: "integer" }, [
  [1, "tea", "FR", 10],
  [1, "jam", "DE", 20],
  [2, "tea", "DE", 5],
]);
const customers = table({ id: "integer", name: "text", region: "text" }, [
  [1, "Ana", "north"],
  [2, "Bo", "south"],
]);
const join = (left, more) => ({
  type: "join",
  inputs: [left, "table2"],
  kind: "inner",
  on: [{ left: "customer", right: "id" }],
  ...more,
});
const sumBy = (key, column = "amount") => ({
  type: "aggregate",
  groupBy: key ? [key] : [],
  aggregations: [{ name: "sum", function: "sum", column }],
});
const formula = (...pairs) => ({ type: "formula", columns: pairs.map(([name, expression]) => ({ name, expression })) });
const filter = (condition) => ({ type: "filter", condition });
const naming = (id, index, name, list = "columns") => changing(id, set([list, index, "name"], name));
const lossesOf = ({ losses }) =>
  losses.map(({ node, message, isRefusal }) => `${isRefusal ? "refused: " : ""}${node} ${message}`);

/** The updated project, which must give the last node's rows as they were. */
async function kept(nodes, ...edits) {
  const project = Array.isArray(nodes) ? projectOf(nodes) : nodes;
  const offer = offerAfter(project, ...edits);
  const node = project.nodes.at(-1).id;
  expect([isNeeded(offer), lossesOf(offer)]).toEqual([true, []]);
  expect((await linesOf(offer.project, { node })).slice(1)).toEqual((await linesOf(project)).slice(1));
  return offer.project.nodes;
}

test("a rename goes through formulas and settings, and leaves text alone", async () => {
  const sum = { name: "n", function: "sum", column: "amount", where: "amount > 0" };
  const nodes = await kept(
    [
      orders,
      filter("amount > 1 and name <> 'amount' and [amount] < amount + 9"),
      { type: "window", sortBy: [{ column: "amount" }], aggregations: [sum] },
    ],
    naming("table1", 3, "net pay"),
  );
  expect(nodes.slice(1)).toMatchObject([
    { condition: "[net pay] > 1 and name <> 'amount' and [net pay] < [net pay] + 9" },
    { sortBy: [{ column: "net pay" }], aggregations: [{ column: "net pay", where: "[net pay] > 0" }] },
  ]);
});

test("it follows a column through nodes that pass it on, even when only its case changes", async () => {
  const nodes = await kept(
    [orders, { type: "distinct", columns: ["name"] }, sumBy("name"), filter("name > 'k'")],
    naming("table1", 1, "Name"),
  );
  expect(nodes.at(-1).condition).toBe("Name > 'k'");
});

test("a name that still resolves after a Join stays on its own column", async () => {
  const select = { type: "select", inputs: ["table1"], columns: [{ column: "name" }], keepOthers: true };
  const start = [orders, customers, select, join("select1")];
  const rename = naming("select1", 0, "product");
  expect((await kept([...start, sumBy("name")], rename)).at(-1).groupBy).toEqual(["product"]);
  expect((await kept([...start, sumBy("name_right")], rename)).at(-1).groupBy).toEqual(["name"]);
});

test("a name that is chosen after the rename is left as it was meant", () => {
  const project = projectOf([orders, customers, join("table1"), sumBy("name")]);
  const added = { id: "later", inputs: ["join1"], ...filter("name = 'Bo'") };
  const offer = offerAfter(project, naming("table1", 1, "product"), changing(null, append(["nodes"], added)));
  expect([lossesOf(offer), offer.project.nodes.slice(3)]).toMatchObject([[], [{ groupBy: ["product"] }, added]]);
});

test("a rename to a name on a Join's other side follows the suffix", async () => {
  const nodes = await kept([orders, customers, join("table1"), sumBy("region")], naming("table2", 2, "country"));
  expect(nodes.at(-1).groupBy).toEqual(["country_right"]);
});

test("a Formula that replaces a column goes on replacing it", async () => {
  const nodes = await kept(
    [
      orders,
      formula(["name", "left(name, 0)"], ["size", "length(name)"]),
      { type: "distinct", columns: ["name"] },
      sumBy(),
    ],
    naming("table1", 1, "item"),
  );
  expect(nodes[1].columns).toEqual([
    { name: "item", expression: "left(item, 0)" },
    { name: "size", expression: "length(item)" },
  ]);
});

test("a Formula's next line follows the line before", async () => {
  const nodes = await kept(
    [orders, formula(["gross", "amount * 2"], ["tax", "gross - amount"])],
    naming("formula1", 0, "total"),
  );
  expect(nodes[1].columns[1].expression).toBe("total - amount");
});

test("a name that a later Formula would overwrite is refused", () => {
  const project = projectOf([orders, formula(["total", "amount * 1.2"], ["tax", "total - amount"])]);
  expect(lossesOf(offerAfter(project, naming("table1", 3, "total")))).toEqual([
    'refused: formula1 would no longer give "amount", since two columns would share a name.',
  ]);
});

test("a rename on one input of a Union is made on the other too", async () => {
  const nodes = await kept(
    [orders, orders, { type: "union", inputs: ["table1", "table2"] }, filter("amount > 5")],
    naming("table1", 2, "land"),
    naming("table2", 3, "net"),
  );
  expect(nodes.slice(2)).toMatchObject([
    { inputs: ["select1", "select2"] },
    { condition: "net > 5" },
    { inputs: ["table1"] },
    { inputs: ["table2"] },
  ]);
});

test("a sum over a Union keeps the branch whose column was renamed", async () => {
  await kept([orders, orders, { type: "union", inputs: ["table1", "table2"] }, sumBy()], naming("table1", 3, "net"));
});

test("a name that Unpivot turns into a value is warned of", () => {
  const project = projectOf([
    table({ Q1: "integer", Q2: "integer" }),
    { type: "unpivot", columns: ["Q1", "Q2"] },
    filter("name = 'Q1'"),
  ]);
  const offer = offerAfter(project, naming("table1", 0, "first"));
  expect([lossesOf(offer), offer.project.nodes[1].columns]).toEqual([
    ['unpivot1 may give other values in "name".'],
    ["first", "Q2"],
  ]);
});

test("a Check follows a rename before the node that it withdraws from, and refuses one after it", async () => {
  const check = {
    type: "check",
    rules: [{ condition: "amount > 5" }],
    correlationKey: ["customer"],
    withdrawFrom: "table1",
  };
  const nodes = [orders, { type: "select", columns: [{ column: "customer" }], keepOthers: true }, check];
  await kept(nodes, naming("table1", 0, "client"), naming("table1", 3, "net"));
  expect(lossesOf(offerAfter(projectOf(nodes), naming("select1", 0, "client")))).toEqual([
    'refused: check1 would have an error: "table1" has no column "client", which the key needs.',
  ]);
});

test("a name that is typed through a blank and through another column's is one rename", async () => {
  const typing = ["", "n", "name", "name2"].map((name) => naming("formula1", 0, name));
  const nodes = await kept(
    [orders, formula(["double", "amount * 2"]), filter("double > 10 and name = 'tea'")],
    ...typing,
  );
  expect(nodes[2].condition).toBe("name2 > 10 and name = 'tea'");
});

test("a name that clashes waits, and one that is typed back is no rename", () => {
  const project = projectOf([orders, sumBy("name")]);
  const clashing = offerAfter(project, naming("table1", 1, "country"));
  expect([isNeeded(clashing), clashing.unfinished.length]).toEqual([false, 1]);
  expect(offerAfter(project, naming("table1", 1, "n"), naming("table1", 1, "name"))).toMatchObject({
    renames: [],
    unfinished: [],
  });
});

test("it outlasts other edits: moved lines, and later nodes that were put right by hand", async () => {
  const start = [orders, formula(["a", "amount"], ["b", "amount * 2"]), filter("b > 10"), sumBy("name", "b")];
  const nodes = await kept(
    start,
    naming("formula1", 1, "c"),
    changing("formula1", move(["columns"], 1, 0)),
    changing("filter1", set(["condition"], "c > 10")),
  );
  expect(nodes[3].aggregations[0].column).toBe("c");
});

test("the update goes past a node that is not set, and leaves other branches alone", () => {
  const project = projectOf([orders, { type: "sort" }, filter("amount > 1"), orders, filter("amount > 1")]);
  const { nodes } = offerAfter(project, naming("table1", 3, "net")).project;
  expect([nodes[2].condition, nodes[4].condition]).toEqual(["net > 1", "amount > 1"]);
});

test.each([
  ["picking another column", set(["columns", 0, "column"], "customer")],
  ["removing a line", remove(["columns"], 0)],
  ["moving a line", move(["columns"], 0, 1)],
])("%s in a Select is no rename", (_, change) => {
  const select = { type: "select", columns: [{ column: "amount" }, { column: "name", name: "item" }] };
  expect(isNeeded(offerAfter(projectOf([orders, select, sumBy("item")]), changing("select1", change)))).toBe(false);
});

test("a Pivot's prefix renames its columns", async () => {
  const pivot = { type: "pivot", namesFrom: "country", valuesFrom: "amount", function: "sum", names: ["FR", "DE"] };
  expect(
    (await kept([orders, pivot, filter("DE > FR")], changing("pivot1", set(["prefix"], "in_")))).at(-1).condition,
  ).toBe("in_DE > in_FR");
});

test.each(["inner", "left", "full"])("swapping the inputs of a Join (%s) keeps what each name means", async (kind) => {
  const nodes = await kept(
    [orders, customers, join("table1", { kind }), filter("name_right = 'Bo' and customer = 2"), sumBy("name")],
    swapping("join1"),
  );
  expect(nodes.slice(3)).toMatchObject([{ condition: "name = 'Bo' and id = 2" }, { groupBy: ["name_right"] }]);
});

test("swapping says what depends on the order of the rows, and swapping back leaves nothing to do", () => {
  const shift = { type: "shift", shifts: [{ name: "before", column: "amount", direction: "down" }] };
  const project = projectOf([orders, customers, join("table1"), shift, filter("before > 1")]);
  expect(lossesOf(offerAfter(project, swapping("join1")))).toEqual([
    'shift1 may give other values in "before". A swap changes the order of rows.',
  ]);
  expect(isNeeded(offerAfter(project, swapping("join1"), swapping("join1")))).toBe(false);
});

const rewiring = (id) => (project) => {
  const node = project.nodes.find((each) => each.id === id);
  return changing(id, ...rewired(node, node.inputs, analysed(project).nodes.get(id).inputs))(project);
};

test("swapping only the wires keeps what each name means", () => {
  const project = projectOf([orders, customers, join("table1", { kind: "left" }), sumBy("name")]);
  const offer = offerAfter(project, rewiring("join1"));
  expect([lossesOf(offer), offer.project.nodes.slice(2)]).toMatchObject([
    [],
    [{ kind: "left" }, { groupBy: ["name_right"] }],
  ]);
});

test.each([swapping, rewiring])("either swap of an as-of Join follows the names, and says that rows change", (swap) => {
  const dated = (name) => table({ day: "date", [name]: "integer" });
  const asOf = join("table1", { kind: "left", on: [], asOf: { left: "day", right: "day" } });
  const offer = offerAfter(projectOf([dated("amount"), dated("rate"), asOf, sumBy("day")]), swap("join1"));
  expect([lossesOf(offer), offer.project.nodes[3].groupBy]).toEqual([["join1 may give other rows."], ["day_right"]]);
});

test("a name that is mended by hand after a swap leaves nothing to do", () => {
  const project = projectOf([orders, customers, join("table1"), formula(["a", "upper(name)"]), sumBy("a")]);
  const mending = changing("formula1", set(["columns", 0, "expression"], "upper(name_right)"));
  expect(isNeeded(offerAfter(project, swapping("join1"), mending))).toBe(false);
});

test("a Write says when a heading comes to hold another column, but not when one is only renamed", () => {
  const project = projectOf([orders, customers, join("table1"), write("out.csv")]);
  expect(lossesOf(offerAfter(project, swapping("join1")))).toEqual([
    'write1 now writes other values under "name" and "name_right".',
  ]);
  expect(lossesOf(offerAfter(project, naming("table1", 1, "product")))).toEqual([
    'write1 now writes other values under "name".',
  ]);
  expect(isNeeded(offerAfter(project, naming("table1", 3, "net")))).toBe(false);
});

test("a parameter is renamed in formulas and paths, also where a file is not there", () => {
  const parameters = [
    { name: "day", default: "x" },
    { name: "days", default: "y" },
  ];
  const project = projectOf(
    [read("${day}/${days}.csv"), filter("name in ($day, $days, '$day')"), write("${day}-${day}.csv")],
    { parameters },
  );
  const offer = offerAfter(project, naming(null, 0, "days", "parameters"), naming(null, 0, "date", "parameters"));
  expect(offer.project.nodes).toMatchObject([
    { path: "${date}/${days}.csv" },
    { condition: "name in ($date, $days, '$day')" },
    { path: "${date}-${date}.csv" },
  ]);
});

test("each column knows the node that made it", () => {
  const select = { type: "select", columns: [{ column: "region", name: "area" }], keepOthers: true };
  const analysis = analysed(
    projectOf([
      orders,
      customers,
      join("table1"),
      formula(["amount", "amount * 2"]),
      select,
      { ...sumBy(), groupBy: ["name", "name_right", "area", "amount"] },
    ]),
  );
  const makers = ["name", "name_right", "area", "amount", "sum"].map((name) =>
    Object.values(makerOf(analysis, { node: "aggregate1" }, name)).join(" "),
  );
  expect(makers).toEqual(["table1 name", "table2 name", "table2 region", "formula1 amount", "aggregate1 sum"]);
});

test("a running formula follows its own columns' names, and its input's", async () => {
  const columns = [
    { name: "before", type: "integer", expression: "previous(amount) + next(amount)" },
    { name: "amount", type: "integer", start: "amount", expression: "previous(amount) + amount" },
    { name: "count", type: "integer", start: "0", expression: "previous(count) + amount" },
  ];
  const nodes = [orders, { type: "running-formula", columns }, filter("count > amount")];
  const textsAfter = async (edit) =>
    (await kept(nodes, edit))[1].columns.map(({ name, start, expression }) => `${name}, ${start}: ${expression}`);
  expect((await textsAfter(naming("running-formula1", 2, "so far")))[2]).toBe("so far, 0: previous([so far]) + amount");
  expect(await textsAfter(naming("table1", 3, "paid"))).toEqual([
    "before, undefined: previous(paid) + next(paid)",
    "paid, paid: previous(paid) + paid",
    "count, 0: previous(count) + paid",
  ]);
});

test("a rename reaches a disabled node, so it still works when it is enabled", async () => {
  const nodes = await kept(
    [orders, formula(["net", "amount * 2"]), { ...filter("net > 15"), disabled: true }, sumBy("name", "net")],
    naming("formula1", 0, "gross"),
  );
  expect(nodes[2]).toMatchObject({ condition: "gross > 15", disabled: true });
});

test("renaming a disabled node's own column changes no other node", () => {
  const nodes = [orders, { ...formula(["amount", "amount * 2"]), disabled: true }, sumBy("name")];
  expect(isNeeded(offerAfter(projectOf(nodes), naming("formula1", 0, "double")))).toBe(false);
});
