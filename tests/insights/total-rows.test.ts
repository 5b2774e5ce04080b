import { describe, expect, test } from "vitest";
import { Engine } from "../../engine/run/engine.ts";
import { registry } from "../../nodes/registry.ts";
import { adviceOn, fixed } from "../support/advice.ts";
import { engine, jobOf, lastColumnOf, problemsOf } from "../support/engine.ts";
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

  test.each([
    [report, overall(), "level > 1", ["7"]],
    [report, running, "level > 1", ["1", "7", "3"]],
    [report, { ...crosstab(), groupBy: [] }, "level > 1", ["7"]],
    [crosstab("It's all"), overall(), "k is distinct from 'It''s all'", ["7"]],
  ])("has a hint and a fix: %j, then %j", async (first, node, condition, values) => {
    const nodes = [sales, first, node];
    const { node: id } = lastOf(jobOf(nodes));
    const advice = (await adviceOn(nodes)).filter(({ message }) => message.includes("total rows"));
    expect(advice).toMatchObject([
      { message: expect.stringContaining(`from "${first.type}1"`), offer: { fix: { node: { condition } } } },
    ]);
    expect(await problemsOf(nodes)).toEqual([]);
    const project = fixed(nodes, id, advice[0].offer.fix);
    expect(await adviceOn(project, id)).toEqual([]);
    expect(await lastColumnOf(project, { node: id })).toEqual(values);
  });

  test.each([
    ["a real key has the label", [crosstab("Total")]],
    ["the level is gone", [report, { type: "select", columns: [{ column: "x" }] }]],
    ["only totals are left", [report, where("level < 2")]],
  ])("has no fix when %s", async (_, nodes) => {
    expect(await adviceOn([sales, ...nodes, overall()])).toEqual([
      { message: expect.stringContaining("Filter them out") },
    ]);
  });

  test.each([
    overall({ where: "level = 2" }),
    overall({}, { groupBy: ["level"] }),
    overall({ function: "last" }),
    { ...running, partitionBy: ["level"] },
    { type: "sort", sortBy: [{ column: "x" }] },
  ])("is not what this does: %j", async (node) => expect(await adviceOn([sales, report, node])).toEqual([]));
});
