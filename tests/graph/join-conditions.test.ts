import { expect, test } from "vitest";
import { set } from "../../engine/document/changes.ts";
import { joinMethod } from "../../engine/plan/join-conditions.ts";
import { stepsOf } from "../../engine/plan/traversal.ts";
import { likelyRange, likelySpelling } from "../../nodes/join/likely-conditions.ts";
import { projectOf, table } from "../support/projects.ts";
import { analysed, changing, offerAfter, swapping } from "./editing.ts";

const sales = table({ item: "text", name: "text", qty: "integer", day: "date", at: "timestamp" });
const prices = table({ code: "text", name: "text", qty: "decimal", valid_from: "date", valid_to: "date" });
const on = [{ left: "item", right: "code" }];
const join = (settings) => ({ type: "join", inputs: ["table1", "table2"], kind: "left", on, ...settings });
const sum = (inputs, column) => ({
  type: "aggregate",
  inputs,
  aggregations: [{ name: "sum", function: "sum", column }],
});

test.each([
  ["day between valid_from and valid_to", 1],
  ["at >= valid_from and at < valid_to + 1", 1],
  ["day >= valid_from and day < coalesce(valid_to, date '9999-12-31')", 1],
  ["day >= valid_from and day <= coalesce(valid_to, day)", 1],
  ["valid_from <= day and (valid_to is null or day < valid_to)", 1],
  ["day >= cast(trim(name_right) as date) and day < cast(name_right as date)", 1],
  ["cast(at as date) between valid_from and valid_to", 1],
  ["qty < qty_right and day >= valid_from and day <= valid_to", 1],
  ["abs(qty - qty_right) <= 0.5", 1],
  ["date_diff('day', valid_from, day) between 0 and 7", 1],
  ["abs(at - valid_from) < 60", 1],
  ["at >= valid_from and cast(at as date) <= valid_to", 2],
  ["day <= valid_to and day + 7 >= valid_from", 2],
])("%s is looked up between two bounds", (condition, count) => {
  const { compiled } = analysed(projectOf([sales, prices, join({ condition })])).nodes.get("join1");
  for (const output of compiled.outputs) {
    const { ranges } = joinMethod(stepsOf(output).find(({ kind }) => kind === "join")).pairs;
    expect(ranges).toHaveLength(count);
    expect(ranges.flatMap(({ low, high }) => [low.value.kind, high.value.kind])).not.toContain("literal");
  }
});

const condition = "qty >= qty_right and item <> 'qty' and day < valid_to";
const project = projectOf([sales, prices, join({ condition })]);

test.each([
  ["table1", 2, "units", "units >= qty and item <> 'qty' and day < valid_to"],
  ["table2", 2, "least qty", "qty >= [least qty] and item <> 'qty' and day < valid_to"],
  ["table2", 4, "day", "qty >= qty_right and item <> 'qty' and day < day_right"],
  ["table1", 4, "valid_to", "qty >= qty_right and item <> 'qty' and day < valid_to_right"],
])("a condition follows %s's column %i to %s", (id, index, name, expected) => {
  const offer = offerAfter(project, changing(id, set(["columns", index, "name"], name)));
  expect([offer.losses, offer.project.nodes[2].condition]).toEqual([[], expected]);
});

test("a swap keeps the condition's meaning, and moves a wire to the port that has its rows", () => {
  const wired = projectOf([
    sales,
    prices,
    join({ condition }),
    sum(["join1"], "qty"),
    sum(["join1.unmatchedLeft"], "qty"),
  ]);
  const offer = offerAfter(wired, swapping("join1"));
  expect(offer.losses).toEqual([]);
  expect(offer.project.nodes.slice(2)).toMatchObject([
    { kind: "right", condition: "qty_right >= qty and code <> 'qty' and day < valid_to" },
    { aggregations: [{ column: "qty_right" }] },
    { inputs: ["join1.unmatchedRight"], aggregations: [{ column: "qty" }] },
  ]);
  expect(swapping("join1")(swapping("join1")(wired))).toEqual(wired);
});

test("a swap tells the two sides of a self-join apart by its condition", () => {
  const self = join({ inputs: ["table1", "table1"], kind: "inner", on: [], condition: "qty < qty_right" });
  const offer = offerAfter(projectOf([sales, self, sum(["join1"], "qty")]), swapping("join1"));
  expect([offer.losses, offer.project.nodes[2].aggregations[0].column]).toEqual([[], "qty_right"]);
});

test("the conditions that the form starts from", () => {
  const { inputs } = analysed(project).nodes.get("join1");
  expect(likelyRange({ on }, inputs)).toBe("day between valid_from and valid_to");
  expect(likelySpelling({ on }, inputs)).toBe("similarity(lower(name), lower(name_right)) >= 0.8");
});

test.each([
  ["from_kg", "to_kg", "weight"],
  ["min_units", "max_units", "qty"],
  ["low", "high", "amount"],
])("a band from %s to %s starts with %s", (low, high, value) => {
  const inputs = [
    ["order", "amount", "weight", "qty"],
    [low, high, "rate"],
  ].map((names) => names.map((name) => ({ name, type: { kind: "integer" } })));
  expect(likelyRange({}, inputs)).toBe(`${value} >= ${low} and ${value} < ${high}`);
});
