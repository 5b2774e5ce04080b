import { expect, test } from "vitest";
import { analyse, engine, faultOf, jobOf, preview, rowsOf } from "../support/engine.ts";
import { connected, readTable } from "./support/nodes.ts";
import { ask, made } from "./support/servers.ts";

const pipeline = async (kind, rows) => [
  readTable(kind, await made(kind, rows)),
  { type: "hierarchy", child: "c", parent: "p" },
  { type: "select", columns: [{ column: "descendant" }] },
];
const linksOf = (tuples) => `SELECT * FROM (VALUES ${tuples}) AS links(c, p)`;
const TREE = linksOf("('b', 'a'), ('C', 'a')");
const DESCENDANTS = [["C"], ["a"], ["C"], ["b"], ["b"]];
const placesOf = async (nodes) =>
  [...(await analyse(nodes, connected)).nodes.values()].map(({ server }) => server?.kind ?? "here");
const queryOf = (nodes, dialect) => engine.query(jobOf(nodes, connected), { node: "select1" }, dialect);

test("PostgreSQL computes it, and its SQL runs without Mullion, or fails on a cycle", async () => {
  const nodes = await pipeline("postgres", TREE);
  expect(await placesOf(nodes)).toEqual(["postgres", "postgres", "postgres"]);
  expect(await ask("postgres", (await queryOf(nodes)).sql)).toEqual(DESCENDANTS);
  const { sql } = await queryOf(await pipeline("postgres", linksOf("('b', 'a'), ('a', 'b')")));
  await expect(ask("postgres", sql)).rejects.toThrow("The hierarchy has a cycle");
});

test("PostgreSQL lists a large tree", async () => {
  const nodes = await pipeline("postgres", "SELECT n AS c, n / 2 AS p FROM generate_series(2, 32767) n");
  expect((await preview(nodes, { ...connected, limit: 1 })).rowCount).toBe(14 * 2 ** 15 + 1);
});

test.each([
  ["a long chain", "n - 1", "at least 1,442 levels deep"],
  ["a long cycle", "n % 5000 + 1", "a cycle of 5,000 members"],
])("PostgreSQL refuses %s", async (_, parent, message) => {
  const nodes = await pipeline("postgres", `SELECT n AS c, ${parent} AS p FROM generate_series(1, 5000) n`);
  expect(await faultOf(preview(nodes, connected))).toContain(message);
});

test("Trino finds the links, and DuckDB goes on from there", async () => {
  const nodes = await pipeline("trino", TREE);
  expect(await placesOf(nodes)).toEqual(["trino", "here", "here"]);
  expect(await rowsOf(nodes, connected)).toEqual(DESCENDANTS);
  expect(await faultOf(queryOf(nodes, "trino"))).toContain("Trino cannot follow links to any depth");
});
