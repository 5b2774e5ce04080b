import { expect, test } from "vitest";
import { applyChanges } from "../../engine/document/changes.ts";
import { analyse, engine, jobOf } from "../support/engine.ts";
import { column, table } from "../support/projects.ts";

/** For the node of this type, which is the only one. */
async function adviceOn(nodes, type = nodes.at(-1).type) {
  const evidence = await engine.insights.evidence(jobOf(nodes), `${type}1`);
  const hints = (await analyse(nodes)).nodes.get(`${type}1`).compiled.hints();
  return hints.flatMap((hint, index) => (evidence[index] && hint.advise(evidence[index])) ?? []);
}

/** Checks that there is just this advice, and none once its fix is taken. */
async function expectAdvice(nodes, message, label) {
  const advice = await adviceOn(nodes);
  expect(advice).toMatchObject([{ message: expect.stringContaining(message), fix: { label } }]);
  const [{ fix }] = advice;
  const [before, node] = [nodes.slice(0, -1), nodes.at(-1)];
  const fixed = {
    change: () => [...before, applyChanges(node, fix.changes)],
    insertBefore: () => [...before, fix.node, node],
    moveAfter: () => [...before.slice(0, -1), node, before.at(-1)],
  }[fix.kind]();
  expect(await adviceOn(fixed, node.type)).toEqual([]);
}

const sortBy = [{ column: "x" }];
const counting = (from, settings) => ({
  type: "window",
  sortBy,
  ...settings,
  aggregations: [{ name: "new", function: "count", frame: { unit: "rows", from, to: 0 } }],
});
const numbering = { type: "rank", sortBy, ranks: [{ name: "new", function: "row_number" }] };
const tied = table({ x: "integer", same: "text", who: "text" }, [
  [1, "s", "a"],
  [1, "s", "A"],
  [2, "s", "a"],
]);

test.each([
  [counting("start"), "Give ties the same result"],
  [counting(-1), "Then sort by who"],
  [numbering, "Then sort by who"],
  [{ ...numbering, ignoreCase: true }, "Give ties the same rank"],
  [{ type: "shift", sortBy, shifts: [{ name: "new", column: "x", direction: "down" }] }, "Then sort by who"],
])("ties: %j", (node, label) => expectAdvice([tied, node], "2 rows tie on x", label));

test("ties do not matter across partitions, or to a rank", async () => {
  expect(await adviceOn([tied, counting(-1, { partitionBy: ["who"] })])).toEqual([]);
  expect(await adviceOn([tied, { ...numbering, ranks: [{ name: "new", function: "rank" }] }])).toEqual([]);
});

test.each([
  ["day", "2025-01-01", "2025-01-02", "2025-01-03", "2025-01-04"],
  ["week", "2025-01-06", "2025-01-13", "2025-01-20", "2025-01-27"],
  ["month", "2025-03-01", "2025-04-01", "2025-05-01", "2025-07-01"],
  ["quarter", "2025-01-01", "2025-04-01", "2025-07-01", "2025-10-01"],
  ["year", "2021-01-01", "2022-01-01", "2023-01-01", "2024-01-01"],
])("a gap among %ss", async (step, a, b, c, d) => {
  expect(await adviceOn([column("date", [a, b, c, null]), counting(-2)])).toEqual([]);
  await expectAdvice([column("date", [d, a, b]), counting(-2)], `x jumps from ${b} to ${d}`, `Count in ${step}s`);
});

test("a gap does not matter to a running total", async () => {
  expect(await adviceOn([column("date", ["2025-01-01", "2025-01-02", "2025-01-09"]), counting("start")])).toEqual([]);
});

test("a filter that removes earlier rows, but not one that removes later ones", async () => {
  const filtered = (condition) => [column("integer", [1, 2, 3]), { type: "filter", condition }, counting("start")];
  await expectAdvice(filtered("x > 1"), '"filter1" has removed earlier rows, such as x 1', "Filter after this node");
  expect(await adviceOn(filtered("x < 3"))).toEqual([]);
});
