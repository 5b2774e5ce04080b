import { DuckDBInstance } from "@duckdb/node-api";
import { expect, onTestFinished, test } from "vitest";
import { mullion } from "../support/cli.ts";
import { engine, faultOf, jobOf, rowsOf } from "../support/engine.ts";
import { folderWith } from "../support/folders.ts";
import { folderWithParquet } from "../support/parquet.ts";
import { column, projectText, read } from "../support/projects.ts";

const sortBy = [{ column: "x", direction: "desc" }];
const ranking = { type: "rank", sortBy, top: 2, ranks: [{ name: "select", function: "rank" }] };
const numbers = column("integer", [1, 3, 2, 3]);

const FILES = {
  "in.csv": "x\n1\n3\n2\n3\n",
  "german.csv": "Report\n\nx;day\n1.234,5;31.01.2025\n2,25;01.02.2025\nTotal;\n",
  "latin.csv": Buffer.from("x\né\nè\n", "latin1"),
  "large.csv": `x,y\n${Array.from({ length: 40_000 }, (_, index) => `${index},0${index}\n`).join("")}`,
  "in.jsonl": '{"x": 1}\n{"x": 2}\n',
  "parts/a.csv": "x\n1\n",
  "parts/b.csv": "x,y\n2,b\n",
};

const queryOf = async (nodes, options, dialect) =>
  (await engine.query(jobOf(nodes, options), { node: jobOf(nodes).project.nodes.at(-1).id }, dialect)).sql;

async function expectSameRows(nodes, options) {
  const instance = await DuckDBInstance.create();
  const connection = await instance.connect();
  onTestFinished(() => [connection, instance].forEach((each) => each.closeSync()));
  const rows = (await connection.runAndReadAll(await queryOf(nodes, options))).getRows();
  expect(rows.map((row) => row.map((cell) => (cell === null ? null : String(cell))))).toEqual(
    await rowsOf(nodes, options),
  );
}

test.each([
  ["a table", [numbers, { type: "filter", condition: "x > 1" }, { type: "sort", sortBy }]],
  [
    "ids that are SQL's words, or differ in case",
    [
      { ...numbers, id: "order" },
      { ...ranking, id: "Order" },
    ],
  ],
  ["durations", [column("duration", ["10:30", "-0:00:01.5", "8:00"]), { type: "sort", sortBy }]],
  [
    "a running formula",
    [
      numbers,
      {
        type: "running-formula",
        sortBy,
        columns: [{ name: "x", type: "decimal", start: "x", expression: "previous(x, 2) / 3 + next(x)" }],
      },
    ],
  ],
  ["one input twice", [numbers, { type: "union", inputs: ["table1", "table1"] }]],
  [
    "a formula that reuses values",
    [
      numbers,
      { type: "formula", columns: [{ name: "y", expression: "cast(x || '0' as integer) || ' -- ' || x / 2" }] },
    ],
  ],
  ["a file", [read("in.csv"), ranking]],
  ["a spreadsheet's CSV", [read("german.csv", { skipFooter: 1 })]],
  ["a large file", [read("large.csv"), ranking]],
  ["a file in another encoding", [read("latin.csv")]],
  ["JSON", [read("in.jsonl"), ranking]],
  ["several files", [read("parts/*.csv", { fileColumn: "from" })]],
])("DuckDB's query runs as it stands: %s", (_, nodes) => expectSameRows(nodes, { folder: folderWith(FILES) }));

test("DuckDB's query reads Parquet", async () =>
  expectSameRows([read("in.parquet"), ranking], { folder: await folderWithParquet("FROM range(5) AS given(x)") }));

test("elsewhere a file stands as a table, under a comment that no name can end", async () => {
  const folder = folderWith({ "in.csv": '"a\nDROP",b\nx,1.5\n' });
  expect((await queryOf([read("in.csv", { id: "sales" })], { folder }, "trino")).split("\n").slice(0, 5)).toEqual([
    "-- For Trino.",
    '-- Needs a table "sales" that gives its rows in the file\'s order, with these columns:',
    '--   "a DROP" VARCHAR',
    '--   "b" DECIMAL(38, 1)',
    "WITH",
  ]);
});

test.each([
  ["postgres", "regex_replace('a', 'a', 'b')", '"regex_extract" or "regex_replace"'],
  ["postgres", "x / 2 % 2", '"%" on floats'],
  ["postgres", "regex_match('a', '(?i)A')", "a pattern that"],
  ["postgres", "to_zone(timestamp '2025-07-01 12:00', 'CET')", "a time zone's abbreviation"],
  ["trino", "regex_replace('a', 'b*', 'c')", '"regex_replace" with'],
  ["trino", "'half: ' || x / 2", "a float turned into text"],
])("%s refuses %s", async (dialect, expression, what) => {
  const nodes = [numbers, { type: "formula", columns: [{ name: "x2", expression }] }];
  expect(await faultOf(queryOf(nodes, {}, dialect))).toMatch(
    new RegExp(`^formula1 columns.0.expression: \\w+ cannot run ${what}`),
  );
});

test("mullion sql prints the query, and takes only the three dialects", () => {
  const folder = folderWith({ "job.mullion.json": projectText([numbers, ranking]) });
  const sql = (...flags) => mullion(folder, ["sql", "job.mullion.json", "--node", "rank1", ...flags]);
  expect(sql().stdout).toMatch(/^-- For DuckDB.\nWITH\s+"table1" AS \(.*"rank1" AS \(/s);
  expect(sql("--dialect", "postgres").stdout).toMatch(/^-- For PostgreSQL/);
  expect(sql("--dialect", "oracle").status).toBe(2);
});

test("a refusal is reported at the part of the formula that causes it, not at text that looks like it", async () => {
  const columns = [
    { name: "title", expression: "'growth in %'" },
    { name: "odd", expression: "1 + x % 2" },
  ];
  const job = jobOf([column("number", [1.5]), { type: "formula", columns }]);
  const { problems } = await engine.query(job, { node: "formula1" }, "postgres").catch((error) => error);
  expect(problems).toMatchObject([{ node: "formula1", path: "columns.1.expression", span: { from: 4, to: 9 } }]);
});

test("on PostgreSQL, only a chain of formulas that would grow without end is computed in stages", async () => {
  const clamping = { type: "formula", columns: [{ name: "x", expression: "case when x < 0 then 0 else x end" }] };
  const stagesIn = async (count) =>
    (await queryOf([numbers, ...Array(count).fill(clamping)], {}, "postgres")).match(/MATERIALIZED/g)?.length ?? 0;
  expect(await stagesIn(5)).toBe(0);
  expect(await stagesIn(30)).toBeGreaterThan(1);
});
