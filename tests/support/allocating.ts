// Sales and lots for the tests of Allocate.
import { table } from "./projects.ts";

export const sales = table({ sale: "integer", sku: "text", day: "date", q: "integer" }, [
  [1, "a", "2025-03-05", 6],
  [2, "a", "2025-03-04", 5],
  [3, null, "2025-03-04", 2],
  [4, "A", "2025-03-04", 1],
  [5, "a", "2025-03-06", 1],
  [6, "a", "2025-03-01", null],
  [7, "b", "2025-03-01", 1],
]);
export const lots = table({ lot_id: "integer", item: "text", day: "date", q: "integer" }, [
  [7, "a", "2025-03-02", 4],
  [3, "a", "2025-03-01", 3],
  [4, "a", "2025-02-01", 0],
  [8, null, "2025-03-01", 9],
  [9, "b", "2025-03-01", 5],
  [10, "b", "2025-03-01", 2],
]);
export const byDay = (direction?) => ({ quantity: "q", sortBy: [{ column: "day", direction }] });
const wired = { type: "allocate", inputs: ["table1", "table2"] };
export const allocate = (more?) => ({
  ...wired,
  on: [{ left: "sku", right: "item" }],
  demand: byDay(),
  supply: byDay(),
  ...more,
});
export const FIFO = [sales, lots, allocate()];
export const [UNMET, UNUSED] = [{ node: "allocate1.unmet" }, { node: "allocate1.unused" }];

export const plainly = (demand, supply) => [
  demand,
  supply,
  { ...wired, demand: { quantity: "x" }, supply: { quantity: "x" } },
];
