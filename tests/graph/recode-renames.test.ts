import { describe, expect, test } from "vitest";
import { set } from "../../engine/document/changes.ts";
import { LONGEST_CASE } from "../../nodes/recode/value-map.ts";
import { linesOf } from "../support/engine.ts";
import { projectOf, table } from "../support/projects.ts";
import { changing, offerAfter } from "./editing.ts";

const orders = table({ code: "integer", qty: "integer" }, [
  [0, 5],
  [99, 7],
]);
const mapOf = (length) => Array.from({ length }, (_, from) => ({ from, to: "low" }));

describe.each([
  ["a short map", { map: mapOf(1) }],
  ["a long map", { map: mapOf(LONGEST_CASE + 1) }],
  ["bands", { bands: [{ upTo: 0, to: "low" }] }],
])("%s", (_, settings) => {
  async function linesAfter(name, edit) {
    const condition = `${name ?? "code"} = 'low' and qty > 0`;
    const project = projectOf([
      orders,
      { type: "recode", column: "code", name, ...settings },
      { type: "filter", condition },
    ]);
    const offer = offerAfter(project, edit);
    expect(offer.losses).toEqual([]);
    return linesOf(offer.project);
  }

  test.each([undefined, "code"])("goes on replacing a renamed column, with the name %s", async (name) => {
    expect(await linesAfter(name, changing("table1", set(["columns", 0, "name"], "id")))).toEqual(["id qty", "low 5"]);
  });

  test("passes on the rename of another column", async () => {
    const lines = await linesAfter("size", changing("table1", set(["columns", 1, "name"], "units")));
    expect(lines).toEqual(["code units size", "0 5 low"]);
  });

  test("is followed when its own column is renamed", async () => {
    expect(await linesAfter("size", changing("recode1", set(["name"], "class")))).toEqual([
      "code qty class",
      "0 5 low",
    ]);
  });
});
