import { expect, test } from "vitest";
import { applyChanges } from "../../engine/document/changes.ts";
import { identityOf } from "../../engine/plan/column-identity.ts";
import { analyse, engine, faultOf, jobOf, lastColumnOf, linesOf, probeOf, rowsOf } from "../../tests/support/engine.ts";
import { column, descriptionsOf, emptied } from "../../tests/support/projects.ts";
import { byX, join, ledger, near, nodesOf, on, statement } from "../../tests/support/reconciling.ts";
import { completed, RECONCILE } from "./reconciling.ts";
import { swapped } from "./swapping.ts";

const entries = async (nodes) => (await lastColumnOf(nodes)).map((cell) => cell ?? "-").join("");

test.each([
  ["by number", {}, "xy-w--"],
  ["nearest", near(), "-xy---"],
  ["nearest, the distance included", near("nearest", 10), "-xyw--"],
  ["backward", near("backward"), "-x----"],
  ["forward", near("forward"), "-xy---"],
  ["the first free row that meets a condition", { condition: "paid + 3 >= booked" }, "xy----"],
  ["the closest that meets a condition", { ...near(), condition: "paid <> booked" }, "-yx---"],
  ["a cross join, by place", { kind: "cross", on: undefined }, "wxyz"],
])("pairs: %s", async (_, settings, expected) => {
  expect(await entries(nodesOf(settings))).toBe(expected);
});

test.each([
  ["inner", "b50 c50"],
  ["right", "b50 c50 -20 -90"],
  ["full", "a50 b50 c50 d20 e- f70 -20 -90"],
  ["semi", "b50 c50"],
  ["anti", "a50 d20 e- f70"],
])("a %s join", async (kind, expected) => {
  const rows = await rowsOf(nodesOf({ kind, ...near() }));
  expect(rows.map(([line, amount]) => `${line ?? "-"}${amount ?? "-"}`).join(" ")).toBe(expected);
  expect(rows[0]).toHaveLength(kind === "semi" || kind === "anti" ? 3 : 5);
});

test("the ports and the counts follow the pairs", async () => {
  const nodes = nodesOf({});
  expect(await linesOf(nodes, { node: "join1.unmatchedRight" })).toEqual(["amount booked entry", "90 2025-03-01 z"]);
  expect((await rowsOf(nodes, { node: "join1.unmatchedLeft" })).map(([line]) => line)).toEqual(["c", "e", "f"]);
  expect(await probeOf(nodes, "join1")).toEqual([["3", "3", null, "3", "1"]]);
});

test("inputs without rows or without times pair nothing", async () => {
  expect(await entries([statement, emptied(ledger), join(near())])).toBe("------");
  expect(await entries([emptied(statement), ledger, join({ kind: "full", ...near() })])).toBe("wxyz");
  const blank = { ...ledger, rows: ledger.rows.map((row) => row.with(1, null)) };
  expect(await entries([statement, blank, join(near())])).toBe("------");
});

test.each([
  ["integer", ["9007199254740993", "9007199254740996"], ["9007199254740995"], undefined, [null, "9007199254740995"]],
  ["decimal", ["-0.05", "0.3"], ["0.05", "0.41"], 0.1, ["0.05", null]],
  ["decimal", ["1.5"], ["-2.5"], 1e21, ["-2.5"]],
  ["duration", ["01:00", "01:20"], ["01:15"], { amount: 5, unit: "minute" }, [null, "01:15:00"]],
])("distances are exact: %s %j", async (type, left, right, within, expected) => {
  expect(await lastColumnOf([column(type, left), column(type, right), byX(within)])).toEqual(expected);
});

test("a month is counted from the left time, so a further row may reach what a nearer cannot", async () => {
  const left = column("timestamp", ["2025-01-31T01:00:00", "2025-01-30T23:00:00"]);
  const node = byX({ amount: 1, unit: "month" });
  const found = await lastColumnOf([left, column("timestamp", ["2025-02-28T12:00:00"]), node]);
  expect(found.map((cell) => cell !== null)).toEqual([false, true]);
});

test("a key may run over several pages of streamed rows", async () => {
  const numbers = (from, step) => [
    column("integer", [from]),
    { type: "generate-rows", name: "n", from: "x", to: `x + ${29_999 * step}`, step },
  ];
  const node = join({
    inputs: ["generate-rows1", "generate-rows2"],
    on: undefined,
    asOf: { left: "n", right: "n", direction: "nearest" },
  });
  const rows = await rowsOf([...numbers(0, 2), ...numbers(1, 2), node]);
  expect(rows.filter(([, own, , other]) => other - own === 1)).toHaveLength(30_000);
});

test("expect counts the pairs", async () => {
  expect(await entries(nodesOf({ expect: "atMostOne" }))).toBe("xy-w--");
  expect(await faultOf(rowsOf(nodesOf({ expect: "exactlyOne" })))).toContain(
    'Left row 3, where "amount" is 50, matches no right row that is still free',
  );
});

test("a condition that fails is named", async () => {
  expect(await faultOf(rowsOf(nodesOf({ condition: "cast(line || entry as integer) > 0" })))).toContain("condition");
});

test.each([{}, near(), near("forward")])(
  "swapped inputs give the same pairs, and are known to: %j",
  async (settings) => {
    const node = join({ kind: "inner", ...settings });
    const versions = [node, applyChanges(node, swapped(node, node.inputs))].map((each) => [statement, ledger, each]);
    const select = { type: "select", columns: [{ column: "line" }, { column: "entry" }] };
    const [before, after] = [await linesOf([...versions[0], select]), await linesOf([...versions[1], select])];
    expect(after.sort()).toEqual(before.sort());
    const rowsId = async (nodes) => identityOf((await analyse(nodes)).nodes.get("join1").compiled.outputs[0]).rows;
    expect(await rowsId(versions[1])).toBe(await rowsId(versions[0]));
    expect(await rowsId(nodesOf({ ...node, oneToOne: false }))).not.toBe(await rowsId(versions[0]));
  },
);

const adviceOn = (nodes) => engine.advice(jobOf(nodes), "join1");

test("a Join on an amount offers it where left rows share a right row", async () => {
  expect(await adviceOn(nodesOf({ oneToOne: undefined, ...near() }))).toMatchObject([
    { message: expect.stringContaining("3 left rows share"), offer: { fix: { label: "Use each row only once" } } },
  ]);
  expect(await adviceOn(nodesOf(near()))).toEqual([]);
  const lookup = join({ oneToOne: undefined, on: [{ left: "x", right: "x" }] });
  expect(await adviceOn([column("integer", [1, 1]), column("integer", [1]), lookup])).toEqual([]);
});

test("the recipe takes the amounts and dates of both inputs", () => {
  const inputs = [statement, ledger].map(({ columns }) =>
    columns.map(({ name, type }) => ({ name, type: { kind: type } })),
  );
  const settings = RECONCILE.settings({ columns: inputs[0] });
  expect(applyChanges(settings, completed(settings, inputs))).toMatchObject({
    on,
    asOf: { left: "paid", right: "booked", direction: "nearest" },
    oneToOne: true,
  });
});

test("it is in the description", () => {
  expect(descriptionsOf(join(near()))).toEqual([
    "Left join on amount, nearest to paid within 5, one to one",
    "Join (left, as-of, one to one) on 1 key",
  ]);
});

test.each([
  ["value", "integer", "value"],
  ["sterling", "number", "sterling"],
  ["balance", "number", undefined],
  ["pence", "integer", undefined],
])("a reconciliation never takes a line's number for the amount, beside %s", (name, kind, chosen) => {
  const settings = { on: [{ left: "Amount" }] };
  const right = [
    { name: "entry", type: { kind: "integer" } },
    { name, type: { kind } },
  ];
  const inputs = [[{ name: "Amount", type: { kind: "number" } }], right];
  expect(applyChanges(settings, completed(settings, inputs)).on[0].right).toBe(chosen);
});
