import { resolve } from "node:path";
import { expect, SALES, test } from "./support/editor.ts";

const tableOf = (editor, name) => editor.form.getByRole("table", { name });
const groupOf = (editor, spelling) => editor.dialog.getByRole("group", { name: `Spellings like ${spelling}` });
const show = (editor, view) => editor.form.getByRole("button", { name: new RegExp(`^${view} \\d`) }).click();
const savedNode = async (editor) => (await editor.save(), JSON.parse(editor.mullion.read("job.mullion.json")).nodes[1]);

const paste = (field, text) =>
  field.evaluate((input, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);

async function openRecode(editor, source, settings) {
  await editor.openWith([source, { id: "recode1", type: "recode", inputs: [source.id], ...settings }]);
  await editor.select("recode1");
}

test("cleans a list of customer names", async ({ editor, mullion }) => {
  await editor.open();
  await editor.addFile("examples/customer-names/invoices.csv");
  await editor.expectRowCount(27);
  await editor.add("Recode");
  await editor.choose("Column", "customer");
  await expect(tableOf(editor, "Values").getByRole("row").nth(1)).toHaveText("Quillfeather Logistics Ltd3");

  await editor.press("Find similar values");
  await expect(editor.dialog.getByRole("status")).toContainText("5 groups among 18 values");
  await editor.press("Refuse", groupOf(editor, "Hornby Joinery"));
  await expect(editor.dialog.getByRole("button", { name: "Close, leaving 4 groups undecided" })).toBeVisible();
  for (const spelling of ["Quillfeather Logistics Ltd", "Café Brumelle", "Oxbarrow & Tindle", "Zelvenmühle GmbH"])
    await editor.press("Accept", groupOf(editor, spelling));
  await expect(editor.dialog.getByRole("status")).toContainText("4 accepted, 1 refused, 0 left");
  await editor.press("Done");

  await expect(editor.node("recode1")).toContainText("Replace 8 values of customer");
  await editor.press("Undo");
  await expect(editor.node("recode1")).toContainText("Replace 7 values of customer");
  await editor.press("Redo");

  await editor.add("Aggregate");
  await editor.choose("Group by", "customer");
  await editor.press("Add function");
  await editor.fill("New column", "total");
  await editor.expectColumn("total", ["7255.50", "359.10"]);
  await editor.saveAs("built");
  const wanted = await mullion.run(
    resolve("examples/customer-names/customer-names.mullion.json"),
    "--node",
    "aggregate1",
  );
  expect(await mullion.run("built.mullion.json", "--node", "aggregate1")).toBe(wanted);
});

test("a group takes a typed spelling, leaves a member out, and takes along what led to the others", async ({
  editor,
}) => {
  const rows = ["Velmar Tools", "Velmar Tools", "velmar tools", "Velmor Tools", "VT"].map((name) => [name]);
  const names = { id: "names", type: "table", columns: [{ name: "name", type: "text" }], rows };
  await openRecode(editor, names, { column: "name", map: [{ from: "VT", to: "Velmar Tools" }], otherwise: "Other" });
  await editor.press("Find similar values");
  await editor.dialog.getByRole("checkbox", { name: "Velmor Tools" }).uncheck();
  await editor.dialog.getByRole("combobox", { name: "Spelling to keep" }).fill("Velmar Tools plc");
  await editor.dialog.getByRole("heading").click();
  await editor.press("Accept");
  await expect(editor.dialog.getByRole("button", { name: "Done" })).toBeFocused();
  await editor.press("Done");
  await editor.expectColumn("name", [...Array(3).fill("Velmar Tools plc"), "Other", "Velmar Tools plc"]);
});

test("values are typed, searched and pasted, and an entry that the data lacks is kept", async ({ editor, page }) => {
  await openRecode(editor, SALES, { column: "region", map: [{ from: "West", to: "W" }] });
  const rows = tableOf(editor, "Values").locator("tbody tr");
  await expect(rows).toHaveText(["North3", "South2", "Westnot in today's data0"]);

  await show(editor, "Not mapped");
  await editor.field("New value for North").pressSequentially("Up");
  await page.keyboard.press("Enter");
  await expect(editor.field("New value for South")).toBeFocused();
  await editor.press("Make South null");
  await editor.expectColumn("region", ["Up", "null"]);

  await show(editor, "All");
  const search = editor.form.getByRole("searchbox", { name: "Search the values" });
  await search.fill("sou");
  await expect(rows).toHaveText(["South2"]);
  await paste(search, "region\tcode\r\nSouth\tS\r\nEast\tE\r\n");
  await editor.fill("New value for North", "");
  await editor.expectColumn("region", ["North", "S"]);
  expect((await savedNode(editor)).map).toEqual([
    { from: "West", to: "W" },
    { from: "South", to: "S" },
    { from: "East", to: "E" },
  ]);
});

test("bands start from the data, count their rows, and keep a label that was typed", async ({ editor }) => {
  await openRecode(editor, SALES);
  await editor.choose("Column", "amount");
  await editor.expectColumn("amount_band", ["101 to 150", "51 to 100", "Over 150", "Up to 50"]);

  await editor.fill("Label of band 1", "Small");
  await editor.fill("End of band 2", "20");
  await expect(editor.form.getByRole("alert")).toHaveText("Bands must ascend, but 20 follows 50.");
  await editor.press("Remove band 2");
  await editor.fill("End of band 1", "80");
  await expect(tableOf(editor, "Bands").locator("tbody tr")).toHaveText([
    "Up to 802",
    "Over 80, up to 1501",
    "Over 1501",
  ]);
  expect(await savedNode(editor)).toMatchObject({
    bands: [
      { upTo: 80, to: "Small" },
      { upTo: 150, to: "81 to 150" },
    ],
    otherwise: "Over 150",
  });

  await paste(editor.field("End of band 1"), "Limit\tSize\n100\tS\n150\tM\n");
  await editor.expectColumn("amount_band", ["M", "S", "Over 150"]);
  await editor.choose("Recode by", "Values");
  await editor.fill("New value for 120", "odd");
  await editor.expectColumn("amount", ["odd", "80"]);
  await editor.choose("Recode by", "Bands");
  await editor.expectColumn("amount_band", ["M", "S", "Over 150"]);
});

test("a band that is out of order is sorted into its place, and typed labels stay with their limits", async ({
  editor,
}) => {
  const bands = [
    { upTo: 50, to: "Small" },
    { upTo: 150, to: "51 to 150" },
  ];
  await openRecode(editor, SALES, { column: "amount", bands, otherwise: "Over 150" });
  await editor.press("Add band");
  await editor.fill("End of band 3", "150");
  const problem = tableOf(editor, "Bands").locator("tbody tr").nth(3);
  await expect(problem).toHaveText("Bands must ascend, but 150 follows 150.");
  await editor.fill("End of band 3", "100");
  await expect(editor.field("Label of band 3")).toHaveValue("51 to 100");
  await editor.press("Sort the bands", problem);
  await expect(editor.field("End of band 2")).toBeFocused();
  await editor.expectColumn("amount", ["101 to 150", "51 to 100", "Over 150", "Small"]);
});
