import { expect, test } from "./support/editor.ts";

test("sales are taken from lots through the form, and each amount is explained", async ({ editor }) => {
  await editor.open();
  await editor.addFile("examples/cost-of-sales/sales.csv");
  await editor.expectRowCount(9);
  await editor.add("Allocate");
  await editor.addFile("examples/cost-of-sales/purchases.csv");
  await editor.expectRowCount(6);
  await editor.connect("read2", "allocate1", { input: "Supply" });
  await editor.select("allocate1");

  await editor.press("Start from First in, first out");
  const supply = editor.form.getByRole("region", { name: "Supply" });
  await expect(supply).toContainText("used oldest first, by received_on");
  const totals = editor.form.getByRole("region", { name: "Totals" });
  await expect(totals.getByRole("definition")).toHaveText(["60", "5", "28"]);
  await expect(totals).toContainText("Unmet, in 2 rows");
  await editor.expectColumn("allocated", ["8", "5", "12", "3"]);

  const explanation = editor.rows.getByRole("region", { name: "Explanation" });
  await editor.cell(4, "allocated").click();
  await expect(explanation).toContainText("Took 3 from lot 104, after lot 101 ran out.");

  await editor.press("Ascending", supply);
  await expect(supply).toContainText("used newest first, by received_on");
  await editor.expectColumn("lot", ["105", "106", "105"]);

  await editor.rows.getByRole("button", { name: /^Unmet/ }).click();
  await editor.expectColumn("remaining", ["2", "3"]);
  await editor.cell(1, "remaining").click();
  await expect(explanation).toContainText(
    'Needed 2 and got none: there is no supply where "product" is "Milk frother".',
  );
});

test("the recipe fills in the rest when the supply is wired", async ({ editor, page }) => {
  await editor.open();
  await editor.addFile("examples/cost-of-sales/sales.csv");
  await editor.expectRowCount(9);
  await page.getByRole("searchbox", { name: "Search nodes" }).fill("cogs");
  await editor.add("Cost of sales, first in, first out");
  await editor.addFile("examples/cost-of-sales/purchases.csv");
  await editor.expectRowCount(6);
  await editor.connect("read2", "allocate1", { input: "Supply" });
  await editor.select("allocate1");
  await editor.expectColumn("allocated", ["8", "5", "12", "3"]);
});
