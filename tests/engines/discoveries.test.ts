import { expect, test } from "vitest";
import { faultOf, linesOf, preview, run } from "../support/engine.ts";
import { folderWith, textOf } from "../support/folders.ts";
import { write } from "../support/projects.ts";
import { connected, readTable } from "./support/nodes.ts";
import { ask, made } from "./support/servers.ts";

const pivot = { type: "pivot", namesFrom: "q", valuesFrom: "x", function: "sum", newNames: "add" };

test.each(["postgres", "trino"])("%s: a value that arrives after the names were found is not lost", async (kind) => {
  const name = await made(kind, "SELECT CAST('tea' AS varchar) AS q, 1 AS x");
  const nodes = [readTable(kind, name), pivot];
  expect(await linesOf(nodes, connected)).toEqual(["tea", "1"]);
  await ask(kind, `INSERT INTO ${name} VALUES ('jam', 2)`);
  const later = [...nodes, { type: "limit", count: 1 }];
  expect(await faultOf(preview(later, connected))).toContain('"q" has a value that was not there');

  const folder = folderWith();
  await run([...later, write("out.csv")], { ...connected, folder });
  expect(textOf(folder, "out.csv")).toBe("jam,tea\n2,1\n");
});
