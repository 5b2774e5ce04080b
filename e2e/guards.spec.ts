import { expect, test } from "./support/editor.ts";

const MARKUP = `<img src=x onerror="throw 1"><b>"it's"</b> ![](//example.invalid/x)`;

test("names, values, labels and notes stay text on the page", async ({ editor, page }) => {
  const columns = [
    { name: MARKUP, type: "text" },
    { name: `${MARKUP}2`, type: "integer" },
  ];
  const aggregations = [{ name: "first", function: "first", column: MARKUP }];
  await editor.openWith(
    [
      { id: "t", type: "table", label: MARKUP, columns, rows: [[MARKUP, 1]] },
      { id: "odd", type: MARKUP },
      {
        id: "w",
        type: "window",
        inputs: ["t"],
        partitionBy: [MARKUP],
        sortBy: [{ column: `${MARKUP}2` }],
        aggregations,
      },
    ],
    { name: MARKUP, notes: [{ id: "n", text: MARKUP }] },
  );
  const expectText = async (place) => {
    await expect(place).toContainText(MARKUP);
    await expect(page.locator('img[src="x"], img[src*="invalid"], b:text-is(\'"it\\\'s"\')')).toHaveCount(0);
  };
  await editor.select("w");
  await editor.expectColumn("first", [MARKUP]);
  await editor.cell(1, "first").click();
  await expectText(editor.node("t"));
  await expect(page.getByRole("textbox", { name: "Note" })).toHaveValue(MARKUP);
  for (const tab of ["Profile", "Problems"]) {
    await editor.rows.getByRole("tab", { name: tab }).click();
    await expectText(editor.rows);
  }
  await editor.rows.getByRole("tab", { name: "SQL" }).click();
  await expect(editor.rows.locator("pre")).toContainText("<img src=x");
});

test("a chain of 1,000 nodes opens, and follows an edit at its head", async ({ editor, page }) => {
  const adding = { type: "formula", columns: [{ name: "n", expression: "n + $step" }] };
  const chain = Array.from({ length: 999 }, (_, index) => ({ id: `n${index + 1}`, inputs: [`n${index}`], ...adding }));
  const parameters = [{ name: "step", type: "integer", default: 1 }];
  await editor.openWith(
    [{ id: "n0", type: "table", columns: [{ name: "n", type: "integer" }], rows: [[1]] }, ...chain],
    { parameters },
  );
  await expect(editor.cell(1, "n")).toHaveText("1000", { timeout: 60_000 });
  await editor.showProject();
  await editor.fill("Default", "2");
  await editor.showProject();
  await page.keyboard.press("[");
  await expect(editor.cell(1, "n")).toHaveText("1999", { timeout: 60_000 });
});

test("a table of 2,000 columns is shown, to its last", async ({ editor, page }) => {
  const line = (cell) => `${Array.from({ length: 2000 }, (_, index) => cell(index)).join()}\n`;
  await editor.open();
  await editor.addFile({
    name: "wide.csv",
    mimeType: "text/csv",
    buffer: Buffer.from(line((c) => `c${c}`) + line((c) => c)),
  });
  await expect(editor.cell(1, "c1")).toHaveText("1", { timeout: 60_000 });
  await editor.cell(1, "c1").click();
  await page.keyboard.press("Control+ArrowRight");
  await editor.expectColumn("c1999", ["1999"]);
});
