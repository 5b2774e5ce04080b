import { truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { mullion } from "./support/cli.ts";
import { linesOf, preview, problemsOf, run, statesOf } from "./support/engine.ts";
import { folderWith, textOf } from "./support/folders.ts";
import { projectOf, projectText, read, table, write } from "./support/projects.ts";

const times = (length, make) => Array.from({ length }, (_, index) => make(index));
const SOURCE = table({ k: "text", x: "integer" }, [
  ["a", 1],
  ["b", 2],
  ["a", 3],
]);

const LINKS = [
  { type: "formula", columns: [{ name: "x", expression: "x + 1" }] },
  { type: "window", partitionBy: ["k"], aggregations: [{ name: "rows", function: "count" }] },
  { type: "distinct" },
  { type: "sort", sortBy: [{ column: "x", direction: "desc" }] },
  { type: "select", drop: ["rows"] },
];

test("a chain of 1,000 nodes gives its rows", async () => {
  const folder = folderWith();
  const nodes = [SOURCE, ...times(1000, (index) => LINKS[index % LINKS.length]), write("out.csv")];
  await run(nodes, { folder });
  expect(textOf(folder, "out.csv")).toBe("k,x\na,203\nb,202\na,201\n");
  expect(await linesOf(nodes, { folder, limit: 1 })).toEqual(["k x", "a 203"]);
});

test("the longest chain that is allowed is checked whole, and one more node is refused", async () => {
  const withdrawing = { type: "check", rules: [{ condition: "x > 0" }], correlationKey: ["k"], withdrawFrom: "table1" };
  const nodes = [SOURCE, ...times(4998, () => LINKS[0]), withdrawing];
  expect((await statesOf(nodes)).check1).toBe("ready");
  expect(() => projectOf([...nodes, LINKS[0]])).toThrow("has 5,001 nodes, and 5,000 is the most");
});

test("a table of 2,000 columns is read, computed on and written", async () => {
  const line = (cell) => `${times(2000, cell).join()}\n`;
  const folder = folderWith({
    "in.csv":
      line((c) => `c${c}`) + times(3, (r) => line((c) => [r + c, `t${r}`, "2025-03-14", "1.5"][c % 4])).join(""),
  });
  const total = {
    type: "window",
    sortBy: [{ column: "c0" }],
    aggregations: [{ name: "total", function: "sum", column: "c1996" }],
  };
  const nodes = [read("in.csv"), total, write("out.csv")];
  await run(nodes, { folder });
  expect(textOf(folder, "out.csv")).toMatch(/,1998,t2,2025-03-14,1.5,5991\n$/);
  expect((await preview(nodes, { folder })).columns).toHaveLength(2001);
});

test.each([
  ["in.csv", (names) => `${names.join()}\n${names.join()}\n`],
  ["in.json", (names) => JSON.stringify([Object.fromEntries(names.map((name) => [name, 1]))])],
])("%s with too many columns is refused", async (name, content) => {
  const folder = folderWith({ [name]: content(times(20_001, (index) => `c${index}`)) });
  expect(await problemsOf([read(name)], { folder })).toEqual([
    expect.stringContaining("it has 20,001 columns, and 20,000 is the most"),
  ]);
});

test("a project that is too large or too deep is refused", () => {
  const nested = (levels) =>
    projectText([{ ...SOURCE, "x-deep": "?" }]).replace('"?"', "[".repeat(levels) + "]".repeat(levels));
  const folder = folderWith({ "large.json": "", "deep.json": nested(498), "fine.json": nested(497) });
  truncateSync(join(folder, "large.json"), 100_000_001);
  expect(["large", "deep", "fine"].map((name) => mullion(folder, ["check", `${name}.json`]).stderr)).toEqual([
    expect.stringContaining("larger than 100 MB"),
    expect.stringContaining("500 levels is the most"),
    "No problems.\n",
  ]);
});
