import { expect, SALES, test } from "./support/editor.ts";

test("shows types, marks new columns, and tells null from empty text", async ({ editor }) => {
  const table = { id: "t", type: "table", columns: [{ name: "word", type: "text" }], rows: [[null], [""], ["null"]] };
  await editor.openWith([
    table,
    { id: "r", type: "rank", inputs: ["t"], ranks: [{ name: "n", function: "row_number" }] },
  ]);
  await expect(editor.rows.getByRole("columnheader")).toHaveText(["#", "wordtext", "nnew · integer"]);
  await expect(editor.cell(1, "word")).toHaveClass(/is-null/);
  await expect(editor.cell(2, "word")).toHaveClass(/is-empty/);
  await expect(editor.cell(3, "word")).not.toHaveClass(/is-null|is-empty/);
});

test("the last of many rows is exact", async ({ editor, mullion, page }) => {
  const count = 50_000;
  mullion.write("many.csv", `n\n${Array.from({ length: count }, (_, index) => index + 1).join("\n")}\n`);
  const running = { name: "total", function: "sum", column: "n", frame: { unit: "rows", from: "start", to: 0 } };
  await editor.openWith([
    { id: "r", type: "read", path: "many.csv" },
    { id: "w", type: "window", inputs: ["r"], aggregations: [running] },
  ]);
  await editor.expectRowCount("50,000");
  await editor.cell(1, "n").hover();
  await page.mouse.wheel(0, 10_000_000);
  await expect(editor.cell(count, "total")).toHaveText(String((count * (count + 1)) / 2));
  expect(await editor.rows.getByRole("row").count()).toBeLessThan(100);
});

test("a slow answer does not replace a newer one", async ({ editor, page }) => {
  await editor.openWith([SALES, { id: "l", type: "limit", inputs: ["sales"], count: 1 }]);
  await editor.expectRowCount(1);
  const held = new Promise((resolve) => page.route("**/api/preview", resolve, { times: 1 }));
  await editor.fill("Rows to keep", "2");
  const route = await held;
  const slow = await route.fetch();
  await editor.fill("Rows to keep", "4");
  await editor.expectRowCount(4);
  await route.fulfill({ response: slow });
  await editor.fill("Label", "Four");
  await expect(editor.node("l")).toContainText("Four");
  await editor.expectRowCount(4);
});

test("a missing file is named, and read once it is there", async ({ editor, mullion, page }) => {
  await editor.openWith([{ id: "r", type: "read", path: "late.csv" }]);
  await expect(editor.form.getByRole("alert")).toHaveText('Cannot read "late.csv": there is no such file.');
  mullion.write("late.csv", "v\n7\n");
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await editor.expectColumn("v", ["7"]);
  await editor.fill("Path", "../secret.csv");
  await expect(editor.form.getByRole("alert")).toContainText("--allow");
});
