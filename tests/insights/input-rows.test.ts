import { expect, test } from "vitest";
import { engine, faultOf, jobOf } from "../support/engine.ts";
import { column } from "../support/projects.ts";

const NODES = [
  { ...column("integer", [100]), id: "sales" },
  { ...column("integer", [5, 0, 6, 7, 8]), id: "lots", inputs: [] },
  { id: "a", type: "allocate", inputs: ["sales", "lots"], demand: { quantity: "x" }, supply: { quantity: "x" } },
];
const explain = (output, query) =>
  engine.insights.explain(jobOf(NODES), output, { row: 1, column: "remaining", offset: 0, limit: 9, ...query });

test("each input's source rows come whole, counted and in pages", async () => {
  expect((await explain("a.unmet", { offset: 1, limit: 2 })).inputs).toMatchObject([
    { label: "Demand", output: "sales", count: 1, rows: [] },
    {
      label: "Supply",
      output: "lots",
      used: ["x"],
      count: 4,
      rows: [
        { row: 3, cells: ["6"] },
        { row: 4, cells: ["7"] },
      ],
    },
  ]);
});

test.each([
  ["a.unmet", { row: 2 }, "a.unmet has 1 row, so there is no row 2."],
  ["a.unmet", { column: "y" }, 'a.unmet explains "x" and "remaining", not "y".'],
  ["a.rest", {}, 'The project has no output "a.rest".'],
])("a cell of %s that cannot be explained: %j", async (output, query, message) => {
  expect(await faultOf(explain(output, query))).toBe(message);
});
