import { expect, test } from "./support/editor.ts";

const tableOf = (columns, rows) => ({
  id: "input",
  type: "table",
  columns: Object.entries(columns).map(([name, type]) => ({ name, type })),
  rows,
});

test("builds what changed between two exports", async ({ editor }) => {
  await editor.open();
  await editor.addFile("examples/two-exports/price-list-march.csv");
  await editor.expectRowCount(10);
  await editor.add("Compare");
  await editor.addFile("examples/two-exports/price-list-april.csv");
  await editor.expectRowCount(11);
  await editor.connect("read2", "compare1", { input: "New" });
  await editor.select("compare1");
  await expect(editor.form.getByRole("button", { name: "Start from Column “sku” as the key" })).toBeVisible();

  await editor.press("Start from Column “sku” as the key");
  const counts = editor.form.getByRole("definition");
  await expect(counts).toHaveText(["2", "1", "9", "0"]);
  await editor.choose("Columns to ignore", "exported_on");
  await expect(counts).toHaveText(["2", "1", "5", "4"]);
  await editor.fill("Numbers may differ by up to", "0.01");
  await expect(counts).toHaveText(["2", "1", "4", "5"]);
  await editor.expectColumn("status", ["same", "changed", "same", "changed"]);

  await editor.rows.getByRole("button", { name: /^Changes/ }).click();
  await editor.expectRowCount(5);
  await editor.expectColumn("column", ["price", "pack", "price", "product", "discontinued_on"]);
  await editor.expectColumn("new", ["96.30", "800", "36.00", "Barista oat drink 1 l", "2025-04-30"]);

  await editor.press("Swap Old and New");
  await expect(counts).toHaveText(["1", "2", "4", "5"]);
});

test("Split finds the separator, and shows what it gives", async ({ editor }) => {
  const rows = [["Lee, Ana; Roy, Bo; Wu, Cy"], ["Kim, Di;Ng, Ed"], ["Orr, Flo"]];
  await editor.openWith([tableOf({ guests: "text" }, rows)]);
  await editor.select("input");
  await editor.add("Split");
  await editor.choose("Column", "guests");
  await expect(editor.form.getByRole("combobox", { name: /^Separator/ })).toHaveText("Semicolon ;");
  await editor.expectColumn("guests", ["Lee, Ana", "Roy, Bo", "Wu, Cy", "Kim, Di"]);
  const sample = editor.form.getByRole("region", { name: "Sample" });
  await expect(sample.getByText("Ng, Ed", { exact: true })).toBeVisible();

  await editor.choose("Into", "Columns");
  await editor.expectColumn("guests_3", ["Wu, Cy"]);
  await editor.press("Remove column 3");
  await editor.fill("Name 2", "others");
  await editor.expectColumn("others", ["Roy, Bo; Wu, Cy", "Ng, Ed"]);

  await editor.choose("Separator", "Other…");
  await editor.form.getByRole("checkbox", { name: /regular expression/ }).check();
  await editor.fill("Pattern", "[,;");
  await expect(editor.form.getByRole("alert")).toContainText("The pattern is not valid");
  await editor.fill("Pattern", "[,;]");
  await editor.expectColumn("guests_1", ["Lee", "Kim", "Orr"]);
});

test("Generate Rows spreads a contract over its months, and needs no input", async ({ editor }) => {
  await editor.openWith([tableOf({ starts: "date", ends: "date" }, [["2025-01-31", "2025-04-15"]])]);
  await editor.select("input");
  await editor.add("Generate Rows");
  await editor.press("Start from Every calendar month");
  await editor.expectColumn("month", ["2025-01-01", "2025-02-01", "2025-03-01", "2025-04-01"]);
  await editor.press("Undo");
  await editor.press("Start from The same day each month");
  await editor.expectColumn("month", ["2025-01-31", "2025-02-28", "2025-03-31"]);
  await editor.fill("Step", "0");
  await expect(editor.form.getByRole("alert")).toContainText("A step of 0 would never reach the end");

  await editor.openWith([]);
  await editor.add("Generate Rows");
  await editor.press("Start from Numbers");
  await editor.expectRowCount(10);
  await editor.fill("To", "1000000000000");
  await expect(editor.form.getByRole("alert")).toContainText("would make 1,000,000,000,000 rows");
});

test("Generate Rows takes bare dates, and suggests a name until one is typed", async ({ editor, page }) => {
  await editor.openWith([]);
  await editor.add("Generate Rows");
  await expect(editor.field("New column")).toHaveValue("n");
  await editor.fill("From", "2025-01-30");
  await page.keyboard.press("Tab");
  await page.keyboard.type("2025-02-01");
  await editor.press("Use as a date");
  await editor.expectColumn("day", ["2025-01-30", "2025-01-31", "2025-02-01"]);
  await editor.fill("New column", "due");
  await editor.choose("Counting in", "Weeks");
  await editor.expectRowCount(1);
  await editor.expectColumn("due", ["2025-01-30"]);
});
