import { expect, test } from "vitest";
import { mullion } from "../support/cli.ts";
import { folderWith } from "../support/folders.ts";
import { column, projectText } from "../support/projects.ts";

const aggregations = ["sum", "collect"].map((name) => ({ name, function: name, column: "x" }));
const PROJECT = projectText([
  column("decimal", ["2.50", "1.00", "9.00"]),
  { type: "window", sortBy: [{ column: "x" }], aggregations },
]);
const explain = (node, row, name) =>
  mullion(folderWith({ "p.json": PROJECT }), ["explain", "p.json", "--node", node, "--row", row, "--column", name]);

test.each([
  ["sum", '{"value":3.50,"rows":[2,1]}\n'],
  ["collect", '{"value":[1.00,2.50],"rows":[2,1]}\n'],
])("explain prints a %s with every digit, and its rows in window order", (name, stdout) => {
  expect(explain("window1", "1", name)).toEqual({ status: 0, stdout, stderr: "" });
});

test.each([
  ["window1", "0", 2, "--row"],
  ["window9", "1", 2, "window9"],
  ["window1", "4", 1, "there is no row 4"],
])("explain refuses %s at row %s", (node, row, status, words) => {
  expect(explain(node, row, "sum")).toEqual({ status, stdout: "", stderr: expect.stringContaining(words) });
});

test("explain prints a running formula with the row's values filled in", () => {
  const columns = [{ name: "stock", type: "integer", start: "0", expression: "greatest(0, previous(stock) + x)" }];
  const folder = folderWith({
    "p.json": projectText([column("integer", [5, -8]), { type: "running-formula", columns }]),
  });
  const { stdout } = mullion(folder, [
    "explain",
    "p.json",
    "--node",
    "running-formula1",
    "--row",
    "2",
    "--column",
    "stock",
  ]);
  expect(stdout).toBe('{"value":0,"rows":[1,2],"formula":"greatest(0, 5 + (-8))"}\n');
});

test.each([
  ["a", "2", "allocated", { value: 3, rows: [1], secondRows: [2, 1], sentence: expect.stringContaining("Took 3") }],
  [
    "a.unmet",
    "1",
    "remaining",
    { value: 1, rows: [1], secondRows: [1, 2], sentence: expect.stringContaining("got 5") },
  ],
])("explain prints the rows of both inputs behind %s", (node, row, name, printed) => {
  const folder = folderWith({
    "p.json": projectText([
      { ...column("integer", [6]), id: "sales" },
      { ...column("integer", [2, 3]), id: "lots", inputs: [] },
      { id: "a", type: "allocate", inputs: ["sales", "lots"], demand: { quantity: "x" }, supply: { quantity: "x" } },
    ]),
  });
  const { stdout } = mullion(folder, ["explain", "p.json", "--node", node, "--row", row, "--column", name]);
  expect(JSON.parse(stdout)).toEqual(printed);
});
