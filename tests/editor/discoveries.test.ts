import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { currentResult, usePreview } from "../../app/editor/state/preview.ts";
import { recheckFiles } from "../../app/editor/state/refresh.ts";
import { select, undo, useEditor } from "../../app/editor/state/store.ts";
import { updateFor } from "../../engine/graph/renames/offer.ts";
import { pendingAfter } from "../../engine/graph/renames/pending-edits.ts";
import { registry } from "../../nodes/registry.ts";
import { read } from "../support/projects.ts";
import { eventually, expectRows, openEditor, setSetting } from "./support.ts";

const pivot = { type: "pivot", groupBy: ["k"], namesFrom: "q", valuesFrom: "x", function: "sum", newNames: "add" };
const NODES = [read("a.csv"), { type: "filter", condition: "x > 0" }, pivot, { type: "unpivot", keep: ["k"] }];
const files = { "a.csv": "k,q,x\na,tea,1\na,jam,2\n" };

const nodeOf = (id) => useEditor.getState().analysis.nodes.get(id);
const namesIn = (id) =>
  nodeOf(id)
    .compiled?.outputs[0].columns.map(({ name }) => name)
    .join(" ");
const expectNames = (id, names) => eventually(() => expect(namesIn(id)).toBe(names));

test("the columns follow a changed file, and no later node is ever without them", async () => {
  const { folder, sent } = await openEditor(NODES, { files });
  await expectRows(["a", "a"]);
  expect([namesIn("pivot1"), sent("discover").length, sent("preview").length]).toEqual(["k jam tea", 1, 1]);

  const seen = new Set();
  onTestFinished(useEditor.subscribe(() => seen.add(`${nodeOf("unpivot1").state}: ${namesIn("pivot1")}`)));
  writeFileSync(join(folder, "a.csv"), "k,q,x\nb,tea,1\nb,jam,2\nb,cake,3\n");
  recheckFiles();
  await expectRows(["b", "b", "b"]);
  expect([...seen]).toEqual(["ready: k jam tea", "ready: k cake jam tea"]);
});

test("typing asks once, and undo not at all", async () => {
  const { sent } = await openEditor(NODES, { files });
  await expectRows(["a", "a"]);
  for (const limit of ["0.5", "1", "1.5"]) setSetting("filter1", "condition", `x > ${limit}`, "typing");
  expect(namesIn("pivot1")).toBe("k jam tea");
  await expectRows(["a"]);
  undo();
  expect([namesIn("pivot1"), nodeOf("pivot1").discovery.isPending]).toEqual(["k jam tea", false]);
  expect(sent("discover")).toHaveLength(2);
});

test("another node's rows do not wait for them, and a chain is followed in the background", async () => {
  const back = { ...pivot, groupBy: ["name"], namesFrom: "k", valuesFrom: "value" };
  const editor = await openEditor([...NODES, back], { files, held: ["discover"] });
  select(["filter1"]);
  await expectRows(["a", "a"]);
  editor.held.clear();
  recheckFiles();
  await expectNames("pivot2", "name a");
});

test("a value that has just been listed does not get a second column", async () => {
  await openEditor(NODES, { files });
  await expectNames("pivot1", "k jam tea");
  setSetting("pivot1", "names", ["tea"]);
  expect([namesIn("pivot1"), nodeOf("pivot1").problems]).toEqual(["k tea jam", []]);
});

test("when the names cannot be found, the columns stay and the preview says why", async () => {
  await openEditor(NODES, { files });
  await expectRows(["a", "a"]);
  setSetting("filter1", "condition", "cast(q as integer) > 0");
  await eventually(() =>
    expect(currentResult(usePreview.getState())?.error?.problems).toMatchObject([{ node: "filter1" }]),
  );
  expect([namesIn("pivot1"), nodeOf("unpivot1").state]).toEqual(["k jam tea", "ready"]);
});

test("a rename is followed through the Pivot and into the columns that an Unpivot keeps", async () => {
  const columns = ["k", "q", "x"].map((column) => ({ column }));
  await openEditor(NODES.with(1, { type: "select", columns }), { files });
  await expectNames("pivot1", "k jam tea");
  const before = useEditor.getState().analysis;
  setSetting(
    "select1",
    "columns",
    columns.map(({ column }) => ({ column, name: `new_${column}` })),
  );
  const { analysis } = useEditor.getState();
  const offer = updateFor(pendingAfter([], before, analysis.project, registry), analysis, registry);
  expect([offer.losses, offer.project.nodes.slice(2)]).toMatchObject([
    [],
    [{ groupBy: ["new_k"], namesFrom: "new_q" }, { keep: ["new_k"] }],
  ]);
});
