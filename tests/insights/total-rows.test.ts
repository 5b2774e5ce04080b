import { describe, expect, test } from "vitest";
import { ownSteps } from "../../engine/graph/compiled-nodes.ts";
import { Engine } from "../../engine/run/engine.ts";
import { registry } from "../../nodes/registry.ts";
import { adviceOn, fixed } from "../support/advice.ts";
import { engine, jobOf, lastColumnOf, linesOf, run } from "../support/engine.ts";
import { folderWith, textOf } from "../support/folders.ts";
import { table } from "../support/projects.ts";

const sales = table({ k: "text", q: "text", x: "integer" }, [
  ["a", "tea", 1],
  ["Total", null, 2],
  ["a", "soda", 4],
]);
const summing = (name, more) => [{ name, function: "sum", column: "x", ...more }];
/** a tea, a soda, a (total), Total null, Total (total), the grand total. */
const report = { type: "aggregate", groupBy: ["k", "q"], aggregations: summing("x"), totals: "subtotals" };
const crosstab = (totalRow) => ({
  type: "pivot",
  groupBy: ["k"],
  namesFrom: "q",
  names: ["tea"],
  newNames: "drop",
  valuesFrom: "x",
  function: "sum",
  totalColumn: "x",
  totalRow,
});
const where = (condition) => ({ type: "filter", condition });
const running = { type: "window", sortBy: [{ column: "x" }], aggregations: summing("new") };
const lastOf = (job) => ({ node: job.project.nodes.at(-1).id });

/** For each row, the keys that it spans, or `-`. */
async function marksOf(nodes, slice, on = engine) {
  const job = jobOf(nodes);
  const { totals, rows, columns } = await on.preview(job, lastOf(job), {
    offset: 0,
    limit: 99,
    marksTotals: true,
    ...slice,
  });
  expect(rows.filter((row) => row.length !== columns.length)).toEqual([]);
  return totals?.map((spans) => (spans ? `[${spans}]` : "-")).join(" ");
}

describe("a page marks its total rows", () => {
  const ALL = "- - [q] - [q] [k,q]";
  const managers = table({ k: "text", who: "text" }, [["a", "Ann"]]);
  const joining = (inputs) => ({ type: "join", inputs, kind: "left", on: [{ left: "k", right: "k" }] });

  test.each([
    ["of an Aggregate", [report], ALL],
    ["of a Pivot, and not a key that reads the same", [crosstab("Total")], "- - [k]"],
    [
      "under new names, without the level",
      [report, { type: "select", columns: [{ column: "q", name: "k" }, { column: "x" }] }],
      "- - [k] - [k] [k]",
    ],
    [
      "when its key is computed anew",
      [report, { type: "formula", columns: [{ name: "q", expression: "upper(q)" }] }],
      ALL,
    ],
    [
      "when another value takes its key's name",
      [report, { type: "formula", columns: [{ name: "q", expression: "x * 2" }] }],
      "- - [] - [] [k]",
    ],
    [
      "after a filter and a sort",
      [report, where("x > 2"), { type: "sort", sortBy: [{ column: "x", direction: "desc" }] }],
      "[k,q] [q] -",
    ],
    [
      "after a window and a union",
      [report, running, { type: "union", inputs: ["table1", "window1"], missingColumns: "null" }],
      `- - - ${ALL}`,
    ],
    ["after a lookup", [report, managers, joining(["aggregate1", "table2"])], ALL],
    ["not when they are looked up", [report, managers, joining(["table2", "aggregate1"])], undefined],
    ["not when they are grouped again", [report, { type: "aggregate", groupBy: ["k", "level"] }], undefined],
    [
      "not for a column that is called level",
      [{ ...report, totals: undefined, aggregations: summing("level") }],
      undefined,
    ],
    ["not for the only row", [{ ...report, groupBy: [] }], undefined],
  ])("%s", async (_, nodes, marks) => expect(await marksOf([sales, ...nodes])).toBe(marks));

  test("in window order", async () => {
    expect(await marksOf([sales, report, running], { inWindowOrder: true })).toBe("- - [q] - [q] [k,q]");
    const descending = { ...running, sortBy: [{ column: "x", direction: "desc" }] };
    expect(await marksOf([sales, report, descending], { inWindowOrder: true })).toBe("[k,q] [q] - - [q] -");
  });

  test.each([0, 1])("on a later page of many rows, with a share of %s", async (largestShare) => {
    const paging = await Engine.open(registry, { paging: { fewRows: 0, largestShare } });
    const doubled = { type: "formula", columns: [{ name: "new", expression: "x * 2" }] };
    try {
      for (const node of [doubled, { ...running, partitionBy: ["k"] }])
        expect(await marksOf([sales, report, node], { offset: 3, limit: 3 }, paging)).toBe("- [q] [k,q]");
    } finally {
      await paging.close();
    }
  });
});

describe("summaries leave out", () => {
  test.each([
    ["the total rows", [], 3, "4", [1, 2, 4]],
    ["the grand total among subtotals", [where("level < 2")], 1, "5", [1, 2]],
    ["nothing where all rows are of one level", [where("level = 1")], undefined, "5", [1, 2]],
  ])("%s", async (_, later, totalsLeftOut, most, drawn) => {
    const job = jobOf([sales, report, ...later]);
    expect(await engine.insights.profile(job, lastOf(job), ["x"])).toMatchObject([{ most, totalsLeftOut }]);
    const chart = await engine.insights.chart(job, lastOf(job), { values: ["x"], by: [] });
    expect(chart).toMatchObject({ totalsLeftOut, unplaced: 0, groups: [{ rows: drawn.map((row) => ({ row })) }] });
  });
});

describe("counting totals again", () => {
  const overall = (more, settings) => ({ type: "aggregate", aggregations: summing("new", more), ...settings });
  const wide = (settings) => ({ ...crosstab(), totalColumn: undefined, ...settings });
  const long = { type: "unpivot", keep: ["k", "tea"] };
  const writing = (nodes) => [sales, ...nodes, { type: "write", path: "out.csv" }];
  /** What a run stops at, or else warns of. */
  const raisedBy = (nodes) =>
    run(writing(nodes), { folder: folderWith() }).then(
      ({ warnings }) => warnings,
      ({ problems }) => problems,
    );

  test.each([
    [[report], overall(), ["7"], ["21"]],
    [[report], overall({}, { groupBy: ["k"] }), ["5", "2"], ["10", "4", "7"]],
    [[report, { type: "select", columns: [{ column: "x" }] }], overall(), ["7"], ["21"]],
    [[report, where("level < 2")], overall(), [null], ["14"]],
    [[crosstab("Total")], overall(), ["7"], ["14"]],
    [[crosstab("All"), long], overall({ column: "value" }), ["7"], ["14"]],
    [[report], crosstab(), ["5", "2"], ["10", "4", "7"]],
    [[report], wide({ newNames: "other" }), ["4", "2"], ["9", "4", "7"]],
    [[report], wide({ groupBy: [], namesFrom: "k", names: ["a"], newNames: "add" }), ["2"], ["7"]],
  ])("is a question: %j, then %j", async (before, node, dropped, kept) => {
    expect(await raisedBy([...before, node])).toMatchObject([
      { severity: "error", path: "totalRows", question: { answers: [{ value: "drop" }, { value: "keep" }] } },
    ]);
    expect(await adviceOn([sales, ...before, node])).toEqual([]);
    for (const [totalRows, values] of Object.entries({ drop: dropped, keep: kept }))
      expect(await lastColumnOf([sales, ...before, { ...node, totalRows }])).toEqual(values);
  });

  test("says where the totals come from, and runs once it is answered", async () => {
    const [{ message }] = await raisedBy([report, overall()]);
    expect(message).toMatch(/total rows from "aggregate1".*"drop" \(3 total rows will be left out\)/);
    const folder = folderWith();
    expect(await run(writing([report, overall({}, { totalRows: "drop" })]), { folder })).toMatchObject({
      warnings: [],
    });
    expect(textOf(folder, "out.csv")).toBe("new\n7\n");
    expect(await raisedBy([report, overall({}, { totalRows: "keep" })])).toEqual([]);
  });

  test("is asked about when only the node's own total mixes them", async () => {
    for (const node of [
      overall({}, { groupBy: ["k"], totals: "grand" }),
      wide({ namesFrom: "tea", names: [1], totalRow: "Sum" }),
    ])
      expect(await raisedBy([crosstab("All"), node])).toMatchObject([{ path: "totalRows" }]);
  });

  test("a Pivot adds no column for a value that only dropped totals have", async () => {
    const node = wide({ groupBy: [], namesFrom: "k", names: ["a"], newNames: "add", totalRows: "drop" });
    expect(await linesOf([sales, crosstab("All"), node])).toEqual(["a Total", "5 2"]);
  });

  test.each([
    [running, report, "level > 1", ["1", "7", "3"]],
    [running, crosstab("It's all"), "k is distinct from 'It''s all'", ["7", "2"]],
  ])("is a warning with a fix in a window: %j after %j", async (node, first, condition, values) => {
    const nodes = [sales, first, node];
    expect(await raisedBy([first, node])).toMatchObject([
      { node: "window1", severity: "warning", message: expect.stringContaining(`total rows from "${first.type}1"`) },
    ]);
    const advice = (await adviceOn(nodes)).filter(({ message }) => message.includes("total rows"));
    expect(advice).toMatchObject([{ offer: { fix: { node: { condition } } } }]);
    const project = fixed(nodes, "window1", advice[0].offer.fix);
    expect(await adviceOn(project, "window1")).toEqual([]);
    expect(await lastColumnOf(project, { node: "window1" })).toEqual(values);
  });

  test.each([
    ["a real key has the label", [crosstab("Total")]],
    ["the level is gone", [report, { type: "select", columns: [{ column: "x" }] }]],
    ["only totals are left", [report, where("level < 2")]],
  ])("is a warning with no fix when %s", async (_, nodes) => {
    const whole = { type: "window", aggregations: summing("new") };
    expect(await raisedBy([...nodes, whole])).toMatchObject([{ message: expect.stringContaining("filter them out") }]);
    expect(await adviceOn([sales, ...nodes, whole])).toEqual([]);
  });

  test.each([
    [[where("level = 2"), overall()]],
    [[where("level = 1"), overall()]],
    [[overall({ where: "level = 2" })]],
    [[overall({}, { groupBy: ["level"] })]],
    [[overall({ function: "last" })]],
    [[wide()]],
    [[wide({ namesFrom: "level", names: [2], newNames: "add" })]],
    [[{ ...crosstab(), function: "first", empty: 0 }]],
    [[{ ...running, partitionBy: ["level"] }]],
    [[{ type: "sort", sortBy: [{ column: "x" }] }]],
  ])("is not what this does: %j", async (nodes) => {
    expect(await raisedBy([report, ...nodes])).toEqual([]);
    expect(await adviceOn([sales, report, ...nodes])).toEqual([]);
  });

  test("dropping them does not make earlier nodes' steps the node's own", async () => {
    const doubled = { type: "formula", columns: [{ name: "x", expression: "x * 2" }] };
    const { nodes } = await engine.analyse(jobOf([sales, report, doubled, overall({}, { totalRows: "drop" })]));
    const kinds = ownSteps(nodes.get("aggregate2").compiledNode).map(({ kind }) => kind);
    expect(kinds).toEqual(["filter", "project", "aggregate"]);
  });

  test("is not looked for where the input has no totals", async () => {
    for (const node of [overall(), crosstab(), running]) {
      const { nodes } = await engine.analyse(jobOf([sales, node]));
      expect(nodes.get(`${node.type}1`).compiled.checks ?? []).toEqual([]);
    }
  });
});
