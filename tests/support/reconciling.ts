// A statement and a ledger, for the tests of one-to-one joins.
import { table } from "./projects.ts";

export const statement = table({ line: "text", amount: "integer", paid: "date" }, [
  ["a", 50, "2025-03-03"],
  ["b", 50, "2025-03-05"],
  ["c", 50, "2025-03-06"],
  ["d", 20, "2025-03-10"],
  ["e", null, "2025-03-10"],
  ["f", 70, null],
]);
export const ledger = table({ amount: "integer", booked: "date", entry: "text" }, [
  [20, "2025-03-20", "w"],
  [50, "2025-03-05", "x"],
  [50, "2025-03-08", "y"],
  [90, "2025-03-01", "z"],
]);
export const on = [{ left: "amount", right: "amount" }];
export const near = (direction = "nearest", within = 5) => ({
  asOf: { left: "paid", right: "booked", direction, within },
});
export const join = (settings) => ({
  type: "join",
  inputs: ["table1", "table2"],
  kind: "left",
  on,
  oneToOne: true,
  ...settings,
});
export const nodesOf = (settings) => [statement, ledger, join(settings)];
export const byX = (within) => join({ on: undefined, asOf: { left: "x", right: "x", direction: "nearest", within } });
