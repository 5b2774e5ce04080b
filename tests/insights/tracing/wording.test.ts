import { describe, expect, onTestFinished, test } from "vitest";
import { defineNode, ONE_INPUT, ONE_OUTPUT } from "../../../engine/graph/node-definition.ts";
import { call, kept, ref } from "../../../engine/plan/expressions.ts";
import { project } from "../../../engine/plan/steps.ts";
import { Engine } from "../../../engine/run/engine.ts";
import { registry } from "../../../nodes/registry.ts";
import { engine, jobOf } from "../../support/engine.ts";
import { folderWith } from "../../support/folders.ts";
import { projectOf, read, table, write } from "../../support/projects.ts";

const orders = {
  ...table({ cur: "text", amount: "integer", day: "date", tags: "text" }, [
    ["EUR", 10, "2025-01-05", "a,b,c"],
    ["GBP", 20, "2025-03-01", "d"],
    ["EUR", -5, "2025-03-09", null],
    [null, 40, "2025-03-20", ""],
  ]),
  id: "orders",
  label: "orders",
};
const rates = {
  ...table({ cur: "text", rate: "integer" }, [
    ["USD", 1],
    ["EUR", 2],
  ]),
  id: "table2",
  label: "rates",
};

const projectWith = (node, more) =>
  projectOf([rates, orders, ...[node].flat().slice(0, -1), { id: "node", ...[node].flat().at(-1) }], more);

/** `cell` is like "2 amount", or "2 amount rest" on another port. */
function stepAt(project, cell, options, on = engine) {
  const [row, column, port] = cell.split(" ");
  const output = port ? `node.${port}` : "node";
  return on.traces.step(jobOf(project, options), { output, row: Number(row), column, offset: 0, limit: 20 });
}

const both = { inputs: ["orders", "table2"] };
const join = (kind, more) => ({ type: "join", ...both, kind, on: [{ left: "cur", right: "cur" }], ...more });
const aggregate = (aggregation, more) => ({
  type: "aggregate",
  groupBy: ["cur"],
  aggregations: [{ name: "x", ...aggregation }],
  ...more,
});
const sum = { function: "sum", column: "amount" };
const pivot = {
  type: "pivot",
  groupBy: ["day"],
  namesFrom: "cur",
  valuesFrom: "amount",
  function: "sum",
  names: ["EUR", null],
};
const formula = (...pairs) => ({ type: "formula", columns: pairs.map(([name, expression]) => ({ name, expression })) });
const byAmount = [{ column: "amount" }];

/** Each is a node, or several in a line, and the sentences for some cells of the last. */
const CASES = [
  ["table", { ...orders, id: "node" }, { "1 amount": "Typed or pasted into this table." }],
  [
    "select",
    {
      type: "select",
      columns: [
        { column: "cur" },
        { column: "amount", name: "amt" },
        { column: "day", type: "text" },
        { column: "amount", name: "exact", type: "decimal" },
      ],
    },
    {
      "1 cur": "Kept as it was.",
      "1 amt": "Renamed from amount.",
      "1 day": "Converted from a date to text.",
      "1 exact": "Renamed from amount, and converted from an integer to a decimal.",
    },
  ],
  [
    "filter",
    { type: "filter", condition: "amount >\n 0" },
    {
      "3 cur": "Kept as it was, since amount > 0.",
      "1 cur rest": "Set aside as it was, since amount > 0 is not true.",
    },
  ],
  [
    "filter",
    { type: "filter", condition: "amount > 0", disabled: true },
    { "3 cur": "Kept as it was, since this node is disabled." },
  ],
  ["sort", { type: "sort", sortBy: byAmount }, { "1 cur": "Kept as it was, from row 3 of orders." }],
  ["limit", { type: "limit", count: 1 }, { "1 cur": "Kept as it was." }],
  ["write", write("out.csv"), { "1 cur": "Kept as it was." }],
  [
    "distinct",
    { type: "distinct", columns: ["cur"] },
    {
      "1 amount": "Kept as it was, since no earlier row has the same cur.",
      "1 amount rest": "Set aside as it was, since an earlier row has the same cur.",
    },
  ],
  [
    "check",
    { type: "check", rules: [{ condition: "amount > 0", message: "Negative" }], correlationKey: ["cur"] },
    {
      "1 cur": "Kept as it was, since this row was not rejected.",
      "1 cur rejected": 'Set aside as it was, since this row, or another with its cur, broke a rule: "Negative".',
      "1 reason rejected": "The message of the first rule that this row, or another with its cur, broke.",
    },
  ],
  [
    "formula",
    formula(["twice", "amount * 2"], ["same", "amount"], ["long", `amount${" + 1".repeat(30)}`]),
    {
      "1 twice": "Computed as amount * 2.",
      "1 same": "Computed as amount.",
      "1 long": "Computed by a formula from amount.",
      "1 cur": "Kept as it was.",
    },
  ],
  ["formula", formula(["a", "coalesce(amount, null)"], ["b", "null"]), { "1 b": "Null on every row." }],
  [
    "aggregate",
    aggregate(sum),
    {
      "1 x": "Sum of amount over the 2 rows where cur is EUR.",
      "2 x": "Sum of amount over the one row where cur is GBP.",
      "3 x": "Sum of amount over the one row where cur is null.",
      "1 cur": "The key of the rows where cur is EUR, taken from the first of them.",
    },
  ],
  ["aggregate", aggregate({ function: "count" }, { groupBy: [] }), { "1 x": "Count of all 4 rows." }],
  [
    "aggregate",
    aggregate({ function: "median", expression: "amount * 2", where: "amount < 0 or amount < 15" }),
    {
      "1 x": "Median of amount * 2 over the 2 rows where cur is EUR and (amount < 0 or amount < 15).",
      "2 x": "There is no row where cur is GBP and (amount < 0 or amount < 15), so it is null.",
    },
  ],
  [
    "aggregate",
    aggregate({ function: "weighted_avg", column: "amount", with: "amount" }),
    { "1 x": "Weighted average of amount by amount over the 2 rows where cur is EUR." },
  ],
  [
    "aggregate",
    aggregate({ function: "every", condition: "amount > 0" }),
    { "1 x": "Whether amount > 0 holds for each of the 2 rows where cur is EUR." },
  ],
  [
    "aggregate",
    aggregate({ function: "first", column: "cur" }),
    { "1 x": "The key of the rows where cur is EUR, taken from the first of them." },
  ],
  [
    "aggregate",
    aggregate(sum, { byPeriod: { column: "day", period: "month" }, totals: "subtotals" }),
    {
      "1 x": "Sum of amount over the one row where cur is EUR and month is 2025-01-01.",
      "3 x": "Sum of amount over the 2 rows where cur is EUR.",
      "3 month": "This row is a total over every month.",
      "7 x": "Sum of amount over the one row where cur is null.",
      "8 x": "Sum of amount over all 4 rows.",
      "8 level": "How many keys this row is grouped by; a total has fewer.",
    },
  ],
  [
    "pivot",
    { ...pivot, newNames: "other", totalColumn: "All", totalRow: "Total", groupBy: ["tags"], empty: 0 },
    {
      "1 EUR": "Sum of amount over the one row where tags is a,b,c and cur is EUR.",
      "2 EUR": "There is no row where tags is d and cur is EUR, so it is 0.",
      "4 null": 'Sum of amount over the one row where tags is "" and cur is null.',
      "2 Other": "Sum of amount over the one row where tags is d and cur has no column of its own.",
      "1 All": "Sum of amount over the one row where tags is a,b,c.",
      "1 tags": "The key of the rows where tags is a,b,c, taken from the first of them.",
      "5 EUR": "Sum of amount over the 2 rows where cur is EUR.",
      "5 tags": "This row is a total over every tags.",
    },
  ],
  [
    "unpivot",
    [formula(["more", "amount + 1"]), { type: "unpivot", columns: ["amount", "more"] }],
    {
      "4 value": "From more in row 2 of Formula (formula1).",
      "4 name": "The name of the column that was turned into this row.",
      "4 cur": "Kept as it was, from row 2 of Formula (formula1).",
    },
  ],
  [
    "join",
    join("left"),
    {
      "1 rate": "From the row of rates that matched on cur.",
      "2 rate": "No row of rates matched, so it is null.",
      "1 amount": "From the row of orders that matched on cur.",
      "2 amount": "From the row of orders; no row of rates matched it on cur.",
      "1 amount unmatchedLeft": "Kept as it was; no row of rates matched on cur.",
      "1 rate unmatchedRight": "Kept as it was; no row of orders matched on cur.",
    },
  ],
  [
    "join",
    join("full"),
    {
      "5 cur": "From the row of rates; no row of orders matched it on cur.",
      "5 amount": "No row of orders matched, so it is null.",
    },
  ],
  ["join", join("semi"), { "1 amount": "Kept as it was, since a row of rates matched on cur." }],
  ["join", join("cross", { on: [] }), { "2 cur_right": "From cur in row 2 of rates." }],
  [
    "join",
    join("left", { oneToOne: true }),
    {
      "1 rate": "From row 2 of rates. Left row 1 is paired with right row 2, its only match.",
      "3 rate":
        "No row of rates matched, so it is null. Left row 3 has no partner: its only match, right row 2, was taken by left row 1.",
    },
  ],
  [
    "join",
    join("left", { inputs: ["orders", "orders"] }),
    {
      "2 amount_right": "From amount in row 3 of orders, which is joined to itself on cur.",
      "4 amount_right": "From amount in row 1 of orders, which is joined to itself on cur.",
    },
  ],
  [
    "union",
    { type: "union", ...both, missingColumns: "null" },
    { "6 cur": "From row 2 of rates.", "6 amount": "This row is from rates, which has no amount, so it is null." },
  ],
  [
    "compare",
    [
      { type: "distinct", columns: ["cur"] },
      formula(["amount", "least(amount, 15)"]),
      { type: "filter", condition: "cur is not null" },
      { type: "compare", inputs: ["distinct1", "filter1"], keys: ["cur"] },
    ],
    {
      "1 status": "The rows of Distinct (distinct1) and Filter (filter1) with this cur agree.",
      "2 status": "The rows of Distinct (distinct1) and Filter (filter1) with this cur differ.",
      "2 changed":
        "The columns that differ between the rows of Distinct (distinct1) and Filter (filter1) with this cur.",
      "3 status": "Only Distinct (distinct1) has a row with this cur.",
      "1 cur": "The key that the rows were paired by, as Distinct (distinct1) has it.",
      "1 column changes":
        "A column that differs between the rows of Distinct (distinct1) and Filter (filter1) with this cur.",
      "1 old changes": "From amount in the row of Distinct (distinct1) with this cur.",
      "1 new changes": "From amount in the row of Filter (filter1) with this cur.",
    },
  ],
  [
    "split",
    { type: "split", column: "tags", into: "rows", positionColumn: "place" },
    {
      "2 tags": 'One part of tags, which was "a,b,c".',
      "2 place": 'The place of this row\'s part in tags, which was "a,b,c".',
    },
  ],
  [
    "split",
    { type: "split", column: "tags", into: "columns", names: ["one", "two"] },
    {
      "1 one": 'Part 1 of tags, which was "a,b,c".',
      "1 two": 'Everything from part 2 on in tags, which was "a,b,c".',
      "2 two": 'There is no part 2 in tags, which was "d".',
    },
  ],
  [
    "recode",
    { type: "recode", column: "cur", map: [{ from: "EUR", to: "Euro" }] },
    { "1 cur": "The new value for cur, which was EUR.", "2 cur": "Left as it was in cur." },
  ],
  [
    "recode",
    { type: "recode", column: "amount", name: "size", bands: [{ upTo: 15, to: "low" }] },
    { "1 size": "The band for amount, which was 10." },
  ],
  [
    "generate-rows",
    { type: "generate-rows", name: "n", from: "1", to: "amount", step: 5 },
    { "2 n": "One of the values from 1 to amount, in steps of 5." },
  ],
  [
    "fill-periods",
    { type: "fill-periods", column: "day", period: "month" },
    {
      "2 day": "This row was added for a missing month.",
      "2 amount": "This row was added for a missing month.",
      "3 amount": "Kept as it was, from row 2 of orders.",
    },
  ],
  [
    "window",
    { type: "window", partitionBy: ["cur"], aggregations: [{ name: "x", ...sum }] },
    { "1 x": "Sum of 2 rows: 10 and -5.", "1 cur": "Kept as it was." },
  ],
  [
    "rank",
    { type: "rank", sortBy: byAmount, ranks: [{ name: "x", function: "rank" }] },
    { "2 x": "One more than the 2 rows ahead of it." },
  ],
  [
    "shift",
    { type: "shift", shifts: [{ name: "x", column: "amount", direction: "down" }] },
    { "2 x": "The value of the previous row: 10, from row 1 of the input." },
  ],
  [
    "analytic-query",
    { type: "analytic-query", functions: [{ name: "x", subject: "amount", type: "lead", n: 1 }] },
    { "1 x": "Next value: 20, from row 2 of the input." },
  ],
  ["fill", { type: "fill", columns: ["cur"] }, { "4 cur": 'The nearest value: "EUR", from row 3 of the input.' }],
  [
    "sessionize",
    { type: "sessionize", column: "day", gap: { amount: 10, unit: "day" }, name: "x" },
    { "3 x": "2 rows have begun a session so far." },
  ],
  [
    "running-formula",
    {
      type: "running-formula",
      columns: [{ name: "x", type: "integer", start: "0", expression: "previous(x) + amount" }],
    },
    { "2 x": "= 10 + 20, where previous(x) is 10 and amount is 20." },
  ],
  [
    "allocate",
    [
      { type: "filter", condition: "amount > 0" },
      {
        type: "allocate",
        inputs: ["filter1", "table2"],
        on: [{ left: "cur", right: "cur" }],
        demand: { quantity: "amount" },
        supply: { quantity: "rate" },
      },
    ],
    {
      "1 allocated": "Took 2 from supply row 2, the first in line.",
      "1 rate": "From row 2 of rates. Took 2 from supply row 2, the first in line.",
    },
  ],
  [
    "funnel",
    {
      type: "funnel",
      partitionBy: ["cur"],
      time: "day",
      steps: [
        { name: "paid", condition: "amount > 0" },
        { name: "refunded", condition: "amount < 0" },
      ],
    },
    {
      "1 refunded": 'The first "refunded" after "paid" came on 2025-03-09, 63 days after the attempt began.',
      "1 cur": "The key of the rows where cur is EUR, taken from the first of them.",
    },
  ],
  [
    "hierarchy",
    { type: "hierarchy", inputs: ["orders"], child: "cur", parent: "tags" },
    { "2 depth": 'This is "EUR" itself, at depth 0, so that a roll-up includes its own values.' },
  ],
];

test.each(CASES)("%s %#", async (_, node, sentences) => {
  const said = {};
  for (const cell of Object.keys(sentences)) said[cell] = (await stepAt(projectWith(node), cell)).sentence;
  expect(said).toEqual(sentences);
});

test("the words do not depend on the page of rows that is asked for", async () => {
  const query = { output: "node", row: 2, column: "x", offset: 5, limit: 0 };
  const { sentence, formula: parts } = await engine.traces.step(jobOf(projectWith(formula(["x", "-amount"]))), query);
  expect([sentence, parts]).toMatchObject([
    "Computed as -amount.",
    ["-", { value: "20", cell: { output: "orders", row: 2 } }],
  ]);
});

test("a Read names the row's own file", async () => {
  const folder = folderWith({ "a.csv": "cur,amount\nEUR,10\n", "b.csv": "cur,amount\nGBP,20\n" });
  const { sentence } = await stepAt([{ ...read("*.csv"), id: "node" }], "2 amount", { folder });
  expect(sentence).toBe("Read from b.csv.");
});

test("an aggregate says how many nulls it skipped", async () => {
  const rows = [
    ["a", null],
    ["b", null],
    ["b", null],
    ["c", 1],
    ["c", null],
    ["c", null],
    ["d", 1],
  ];
  const at = async (node, cell) =>
    (await stepAt([table({ cur: "text", amount: "integer" }, rows), { id: "node", ...node }], cell)).sentence;
  expect(await Promise.all([1, 2, 3, 4].map((row) => at(aggregate(sum), `${row} x`)))).toEqual([
    "Sum of amount over the one row where cur is a; amount is null there, and nulls are skipped.",
    "Sum of amount over the 2 rows where cur is b; amount is null in all of them, and nulls are skipped.",
    "Sum of amount over the 3 rows where cur is c; 2 nulls are skipped.",
    "Sum of amount over the one row where cur is d.",
  ]);
  expect(await at(aggregate(sum, { totals: "grand" }), "5 x")).toMatch(/all 7 rows; 5 nulls are skipped\.$/);
  expect(await at({ ...pivot, groupBy: [], names: undefined, newNames: "add" }, "1 c")).toMatch(
    /; 2 nulls are skipped\.$/,
  );
  expect(await at(aggregate({ ...sum, function: "last" }), "3 x")).not.toMatch(/skipped/);
});

test("every node type that needs no file or server has a case", () => {
  const lacking = Object.keys(registry).filter((type) => !CASES.some(([each]) => each === type));
  expect(lacking.filter((type) => !registry[type].source && !registry[type].sink)).toEqual([]);
});

test("a node without words of its own gives its description, and the columns that it used", async () => {
  const negate = defineNode({
    ...registry.limit,
    title: "Negate",
    inputs: ONE_INPUT,
    outputs: ONE_OUTPUT,
    validate: (_, { columns }) => columns.find(({ name }) => name === "amount"),
    compile: (column, { input }) => ({
      outputs: [
        project(input, [...input.columns.map(kept), { name: "x", value: call("negate", column.type, ref(column)) }]),
      ],
    }),
    describe: () => "The opposite sign",
  });
  const extended = await Engine.open({ ...registry, negate });
  onTestFinished(() => extended.close());
  const at = async (cell) => (await stepAt(projectWith({ type: "negate", count: 1 }), cell, {}, extended)).sentence;
  expect([await at("1 x"), await at("1 cur")]).toEqual([
    "Made by Negate from amount: The opposite sign.",
    "Kept as it was.",
  ]);
});

describe("a formula's operands", () => {
  const parameters = [{ name: "n", default: 2, type: "integer" }];
  /** Each operand is like `{amount=10 at orders 1 amount}`. */
  async function formulaAt(node, cell) {
    const { formula } = await stepAt(projectWith(node, { parameters }), cell);
    const operand = ({ name, value, cell }) =>
      `{${name}=${value}${cell ? ` at ${cell.output} ${cell.row} ${cell.column}` : ""}}`;
    return formula.map((part) => (typeof part === "string" ? part : operand(part))).join("");
  }

  test("are input cells and parameters, and never text that looks like a name", async () => {
    expect(await formulaAt(formula(["x", "concat('amount', ([amount] * $n), cur, amount)"]), "4 x")).toBe(
      "concat('amount', ({[amount]=40 at orders 4 amount} * {$n=2}), {cur=null at orders 4 cur}, {amount=40 at orders 4 amount})",
    );
  });

  test("open an earlier column of the same node, unless a later formula replaced it", async () => {
    const node = formula(["a", "amount"], ["amount", "amount + 1"], ["x", "a + amount"], ["amount", "0"]);
    expect(await formulaAt(node, "2 x")).toBe("{a=20 at node 2 a} + {amount=21}");
  });

  test("take `this` for the column that is changed", async () => {
    const node = { type: "formula", each: [{ columns: ["cur", "tags"], expression: "concat(This, cur)" }] };
    expect(await formulaAt(node, "2 tags")).toBe("concat({This=d at orders 2 tags}, {cur=GBP at orders 2 cur})");
    expect((await stepAt(projectWith(node), "2 tags")).sentence).toBe(
      "Computed as concat(This, cur), where this is tags.",
    );
  });

  test("of a running formula are on their own rows, in the input or the output", async () => {
    const columns = [
      { name: "x", type: "integer", start: "100", expression: "previous(x) + previous(amount, $n) * $n + amount" },
    ];
    const node = { type: "running-formula", sortBy: byAmount, rowOrder: "window", columns };
    expect([await formulaAt(node, "1 x"), await formulaAt(node, "3 x")]).toEqual([
      "{previous(x)=100} + {previous(amount, $n)=null} * {$n=2} + {amount=-5 at orders 3 amount}",
      "{previous(x)=null at node 2 x} + {previous(amount, $n)=-5 at orders 3 amount} * {$n=2} + {amount=20 at orders 2 amount}",
    ]);
  });
});
