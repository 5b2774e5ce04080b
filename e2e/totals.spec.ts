import { resolve } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { expect, SALES, test } from "./support/editor.ts";

const weightOf = (cell) => cell.evaluate((element) => getComputedStyle(element).fontWeight);

test("subtotals look like totals, stay out of summaries, and are not added up again", async ({ editor, page }) => {
  const aggregations = [{ name: "sales", function: "sum", column: "amount" }];
  await editor.openWith([
    SALES,
    { id: "report", type: "aggregate", inputs: ["sales"], groupBy: ["region", "day"], aggregations },
    { id: "again", type: "aggregate", inputs: ["report"], aggregations: [{ ...aggregations[0], column: "sales" }] },
    { id: "file", type: "write", inputs: ["report"], path: "report.csv" },
  ]);
  await editor.select("report");
  await editor.choose("Total rows", "Subtotals and a grand total");
  await expect(editor.form).toContainText("0 is the grand total");
  await editor.expectColumn("region", ["North", "North", "North", "North", "South", "South", "South", "Total"]);
  await editor.expectColumn("day", ["2025-03-01", "2025-03-02", "2025-03-09", "Total"]);
  await editor.expectColumn("sales", ["120", "200", "40", "360", "80", "null", "80", "440"]);
  await expect(editor.cell(8, "day")).toHaveText("");
  expect([await weightOf(editor.cell(3, "sales")), await weightOf(editor.cell(4, "sales"))]).toEqual(["400", "600"]);
  await expect(editor.rows.getByRole("gridcell", { name: /total row$/ })).toHaveCount(3);
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    expect((await new AxeBuilder({ page }).setLegacyMode().include(".rows-grid").analyze()).violations).toEqual([]);
  }

  for (const name of ["Profile", "Chart"]) {
    await editor.rows.getByRole("tab", { name }).click();
    await expect(editor.rows).toContainText("3 rows of totals are left out.");
  }
  await editor.rows.getByRole("tab", { name: "Rows" }).click();

  await editor.select("again");
  await editor.expectColumn("sales", ["1320"]);
  await expect(editor.form).toContainText("total rows from");
  await editor.form.getByRole("button", { name: /^Leave out the total rows/ }).click();
  await editor.expectColumn("sales", ["440"]);

  await editor.select("file");
  await expect(editor.cell(8, "region")).toHaveText("null");
  expect(await weightOf(editor.cell(8, "sales"))).toBe("600");
});

test("a total row is marked on a later page, after other nodes", async ({ editor }) => {
  const rows = Array.from({ length: 700 }, (_, index) => ["North", "2025-03-01", index]);
  await editor.openWith([
    { ...SALES, rows },
    { id: "report", type: "aggregate", inputs: ["sales"], groupBy: ["amount"], totals: "grand" },
    { id: "renamed", type: "select", inputs: ["report"], columns: [{ column: "amount", name: "size" }] },
  ]);
  await editor.select("renamed");
  await editor.cell(1, "size").click();
  await editor.page.keyboard.press("Control+End");
  await expect(editor.cell(701, "size")).toHaveText("Total");
  expect(await weightOf(editor.cell(700, "size"))).toBe("400");
});

test("builds the receivables ageing example", async ({ editor, page, mullion }) => {
  await editor.open();
  await editor.addFile("examples/receivables-ageing/invoices.csv");
  await editor.expectRowCount(20);
  await editor.showProject();
  await editor.press("Add parameter");
  await editor.fill("Name", "as_of");
  await editor.choose("Type", "Date");
  await editor.fill("Default", "2025-06-30");

  await editor.select("read1");
  await editor.add("Filter");
  await editor.press("Formula", editor.form);
  await editor.fill("Keep the rows where", "issued <= $as_of and (paid_on is null or paid_on > $as_of)");
  await editor.expectRowCount(15);

  await editor.add("Formula");
  await editor.press("Add column");
  await editor.fill("Column name", "days_overdue");
  await editor.fill("Formula", "$as_of - due");

  const search = page.getByRole("searchbox", { name: "Search nodes" });
  await search.fill("ageing");
  await search.press("Enter");
  await editor.fill("New column", "age");
  await editor.fill("Label of band 1", "Not yet due");

  await editor.add("Pivot");
  await editor.choose("Group by", "customer");
  await editor.choose("Names from", "age");
  await editor.form.getByRole("button", { name: "Not yet due" }).press("Shift+Home");
  await editor.choose("Values from", "amount");
  await editor.fill("A cell without rows shows", "0");
  for (const name of ["Total column", "Total row"]) await editor.form.getByRole("checkbox", { name }).check();
  await expect(editor.cell(7, "customer")).toHaveText("Total");
  expect(await weightOf(editor.cell(7, "customer"))).toBe("600");

  await editor.saveAs("built");
  const example = resolve("examples/receivables-ageing/receivables-ageing.mullion.json");
  expect(await mullion.run("built.mullion.json", "--node", "pivot1")).toBe(
    await mullion.run(example, "--node", "pivot1"),
  );
});
