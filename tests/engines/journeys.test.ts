import readExcel from "read-excel-file/node";
import { expect, test } from "vitest";
import { engine, jobOf } from "../support/engine.ts";
import { connected, readTable } from "./support/nodes.ts";
import { ask, made } from "./support/servers.ts";

test.each([
  ["postgres", "Key: id"],
  ["trino", "Source row"],
])("a row of a table on %s is followed, and goes into a workbook under %j", async (kind, heading) => {
  const table = await made(kind, "SELECT * FROM (VALUES (1, 5), (2, -3), (3, 7)) AS given(id, amount)");
  if (kind === "postgres") await ask(kind, `ALTER TABLE ${table} ADD PRIMARY KEY (id)`);
  const nodes = [
    readTable(kind, table, { id: "sales" }),
    { type: "filter", condition: "amount > 0" },
    { type: "aggregate", aggregations: [{ name: "total", function: "sum", column: "amount" }] },
  ];
  const job = jobOf(nodes, connected);
  const stopsOf = async (row) => (await engine.journey(job, { output: "sales", row })).stops;
  expect(await stopsOf(2)).toMatchObject([
    { outcome: "dropped", reasons: [{ sentence: expect.stringContaining('"amount" is -3') }] },
  ]);
  expect((await stopsOf(3)).map(({ outputs }) => outputs[0].rows)).toEqual([
    [{ row: 2, cells: ["3", "7"] }],
    [{ row: 1, cells: ["12"] }],
  ]);

  const { sources } = await engine.traces.cells(job, { output: "aggregate1", row: 1, column: "total" }, 10);
  const keys = kind === "postgres" ? [{ id: "1" }, { id: "3" }] : undefined;
  expect(sources).toEqual([{ node: "sales", column: "amount", rows: [1, 3], rowCount: 2, keys }]);

  const { path } = await engine.traces.workbook(job, { output: "aggregate1", row: 1, column: "total" });
  expect((await readExcel(path))[1].data).toEqual([
    [heading, "id", "amount"],
    [1, 1, 5],
    [3, 3, 7],
  ]);
});
