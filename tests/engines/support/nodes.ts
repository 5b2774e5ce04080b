import { connectionsOf, ENTRIES } from "./servers.ts";

export const connections = connectionsOf(ENTRIES);
/** The options for the engine's helpers. */
export const connected = { connections };

export const readTable = (connection, table, settings) => ({ type: "read-table", connection, table, ...settings });
export const writeTable = (connection, table, mode, settings) => ({
  type: "write-table",
  connection,
  table,
  mode,
  ...settings,
});

export const runningSum = (column, settings) => ({
  type: "window",
  aggregations: [{ name: "total", function: "sum", column, frame: { unit: "rows", from: "start", to: 0 } }],
  ...settings,
});
