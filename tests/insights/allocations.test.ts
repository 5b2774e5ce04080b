import { expect, test } from "vitest";
import { FIFO, lots, plainly, UNMET } from "../support/allocating.ts";
import { explanationOf, faultOf, run } from "../support/engine.ts";
import { folderWith } from "../support/folders.ts";
import { column, table, write } from "../support/projects.ts";

test.each([
  ["", 2, ["Took 3 from lot 3, the first in line.", "Demand 2", "Supply 2"]],
  ["", 3, ["Took 2 from lot 7, after lot 3 ran out.", "Demand 2", "Supply 1 2"]],
  ["", 1, ["Took 2 from lot 7, which had 2 left after sale 2.", "Demand 1 2", "Supply 1"]],
  [".unmet", 1, ["Needed 6 and got 2 from lot 7 before the supply ran out.", "Demand 1", "Supply 1"]],
  [".unmet", 2, ['Needed 2 and got none: "sku" is null, which matches nothing.', "Demand 3"]],
  [".unmet", 3, ['Needed 1 and got none: there is no supply where "sku" is "A".', "Demand 4"]],
  [
    ".unmet",
    4,
    ["Needed 1 and got none: the supply ran out when sale 1 took the last of lot 7.", "Demand 5 1", "Supply 1"],
  ],
  [".unused", 2, ["Had 5 and gave 1 to sale 7 before the demand ended.", "Demand 7", "Supply 5"]],
  [".unused", 3, ["Had 2 and gave none: the demand ended when sale 7 was met from lot 9.", "Demand 7", "Supply 6 5"]],
])("the explanation of allocate1%s, row %i", async (port, row, expected) => {
  expect(await explanationOf(FIFO, `allocate1${port}`, row, port ? "remaining" : "allocated")).toEqual(expected);
});

test("a row goes by its number where no column tells it from the others", async () => {
  const payments = table({ customer_id: "integer", x: "integer" }, [
    [5, 1],
    [5, 2],
  ]);
  expect(await explanationOf(plainly(column("integer", [9]), payments), UNMET.node, 1, "remaining")).toEqual([
    "Needed 9 and got 3 from 2 supply rows, ending with supply row 2, before the supply ran out.",
    "Demand 1",
    "Supply 1 2",
  ]);
});

test("total rows in either input are asked about, and keep their place in the numbering", async () => {
  const sum = { name: "x", function: "sum", column: "q" };
  const totalled = { type: "aggregate", groupBy: ["item", "day"], aggregations: [sum], totals: "subtotals" };
  const nodes = (more?) => [
    column("integer", [30]),
    lots,
    totalled,
    { ...plainly()[2], inputs: ["table1", "aggregate1"], ...more },
  ];
  const folder = folderWith();
  expect(await faultOf(run([...nodes(), write("out.csv")], { folder }))).toContain("totalRows");
  expect(await explanationOf(nodes({ totalRows: "drop" }), UNMET.node, 1, "remaining")).toEqual([
    "Needed 30 and got 23 from 4 supply rows, ending with supply row 7, before the supply ran out.",
    "Demand 1",
    "Supply 1 2 5 7",
  ]);
});
