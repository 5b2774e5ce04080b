import { expect, test } from "vitest";
import { useCounts } from "../../app/editor/state/counts.ts";
import { useFindings } from "../../app/editor/state/findings.ts";
import { http } from "../../app/editor/state/http-client.ts";
import { cancelPreview } from "../../app/editor/state/preview.ts";
import { runRequest, select, undo, useEditor } from "../../app/editor/state/store.ts";
import { column, write } from "../support/projects.ts";
import { eventually, expectRows, openEditor, setSetting } from "./support.ts";

const NODES = [column("integer", [1, 2, 3]), { type: "filter", condition: "x > 1" }, { type: "limit", count: 1 }];
const expectCount = (count) => eventually(() => expect(useCounts.getState().counts.get("filter1")).toBe(count));

/** Each background pass begins by showing the cached counts, whether or not it goes on to fetch. */
async function nextPass() {
  const { counts } = useCounts.getState();
  await eventually(() => expect(useCounts.getState().counts).not.toBe(counts));
}

test.each([
  ["loading", () => undefined],
  ["cancelled", cancelPreview],
])("nothing is counted while the preview is %s", async (_, act) => {
  const { sent } = await openEditor(NODES, { held: ["preview"] });
  await eventually(() => expect(sent("preview")).toHaveLength(1));
  act();
  await nextPass();
  expect(sent("counts")).toEqual([]);
});

test.each([
  ["a preview", () => select(["table1"])],
  ["a download", () => http.download({ ...runRequest(useEditor.getState()), output: "table1", format: "csv" })],
])("counting is aborted for %s, and resumes after it", async (_, start) => {
  const { sent, held } = await openEditor(NODES, { held: ["counts"] });
  await eventually(() => expect(sent("counts")).toHaveLength(1));
  held.clear();
  const job = start();
  expect(sent("counts")[0].signal.aborted).toBe(true);
  await job;
  await expectCount(2);
});

test("counts are fetched in batches, and not again after undo", async () => {
  const filters = Array.from({ length: 10 }, () => ({ type: "filter", condition: "x > 0" }));
  const { sent } = await openEditor([...NODES, ...filters]);
  await eventually(() => expect(useCounts.getState().counts.size).toBe(12));
  expect(sent("counts").map(({ body }) => body.outputs.length)).toEqual([8, 3]);
  setSetting("filter1", "condition", "x > 2");
  await expectCount(1);
  await eventually(() => expect(useCounts.getState().counts.size).toBe(12));
  undo();
  await expectCount(2);
  expect(sent("counts")).toHaveLength(4);
});

test("a finding goes with the edit that ends it, and undo brings it back at once", async () => {
  await openEditor([column("text", ["=1+1"]), write("out.csv")]);
  const found = () => [...useFindings.getState().found.keys()];
  await eventually(() => expect(found()).toEqual(["write1"]));
  setSetting("table1", "rows", [["plain"]]);
  expect(found()).toEqual([]);
  await expectRows(["plain"]);
  undo();
  expect(found()).toEqual(["write1"]);
});
