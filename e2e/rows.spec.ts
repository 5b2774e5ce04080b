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

test("an empty grid says so, and its headers have room for their types", async ({ editor }) => {
  await editor.openWith([{ id: "t", type: "table", columns: [{ name: "at", type: "timestamp" }], rows: [] }]);
  await expect(editor.rows).toContainText("No rows come out here.");
  const typeEnd = await editor.rows.getByText("timestamp").evaluate((label) => {
    const range = new Range();
    range.selectNodeContents(label);
    return range.getBoundingClientRect().right;
  });
  expect(typeEnd).toBeLessThanOrEqual((await editor.rows.getByLabel("Menu for at").boundingBox()).x);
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

test("each node's grid stays where it was left, through edits, a changed file and a failure", async ({
  editor,
  mullion,
  page,
}) => {
  const numbers = (start) => `n\n${Array.from({ length: 900 }, (_, index) => start + index).join("\n")}\n`;
  mullion.write("many.csv", numbers(1));
  const columns = [..."abcdefgh"].map((letter) => ({ name: `copy_${letter}`, expression: "n" }));
  await editor.openWith([
    { id: "r", type: "read", path: "many.csv" },
    { id: "f", type: "formula", inputs: ["r"], columns },
    { id: "l", type: "limit", inputs: ["f"], count: 800 },
    { id: "k", type: "rank", inputs: ["l"], ranks: [{ name: "place", function: "row_number" }] },
  ]);
  await editor.select("l");
  await editor.expectColumn("copy_a", ["1"]);
  await editor.cell(1, "copy_a").hover();
  await page.mouse.wheel(2000, 26 * 500);
  const expectInPlace = async (text) => {
    await expect(editor.cell(501, "copy_h")).toHaveText(text);
    await expect(editor.cell(501, "copy_h")).toBeInViewport();
  };
  await expectInPlace("501");
  for (const count of [700, 7, 750]) {
    await editor.fill("Rows to keep", String(count));
    await editor.expectRowCount(count);
  }
  await expectInPlace("501");
  await editor.select("r");
  await expect(editor.cell(1, "n")).toBeInViewport();
  await editor.select("l");
  await expectInPlace("501");

  mullion.write("many.csv", numbers(1001));
  await editor.rows.getByRole("tab", { name: "Profile" }).click();
  await expect(editor.rows.getByRole("group", { name: "n", exact: true })).toContainText("1750");
  await editor.rows.getByRole("tab", { name: "Rows" }).click();
  await expectInPlace("1501");

  await editor.select("r");
  await editor.expectColumn("n", ["1001"]);

  await editor.select("k");
  const failure = { status: 422, json: { message: "Out of memory.", problems: [] } };
  await page.route("**/api/explain", (route) => route.fulfill(failure));
  await editor.cell(2, "place").click();
  const explanation = editor.rows.getByRole("region", { name: "Explanation" });
  await expect(explanation).toContainText("Out of memory.");
  await page.unroute("**/api/explain");
  await editor.press("Try again", explanation);
  await expect(explanation).toContainText(/^2\D/);
});

test("in a small window the toolbar stays in its panel, and a rejected row's reason is whole", async ({
  editor,
  page,
}) => {
  await page.setViewportSize({ width: 1024, height: 768 });
  const message = "The amount is below the least that the northern and southern shops may book";
  await editor.openWith([
    SALES,
    { id: "c", type: "check", inputs: ["sales"], rules: [{ condition: "amount > 100", message }] },
  ]);
  await editor.select("c");
  await editor.press("Rejected", editor.rows);
  await expect(editor.cell(1, "reason")).toContainText(message);
  expect(await editor.cell(1, "reason").evaluate((cell) => cell.scrollWidth - cell.clientWidth)).toBe(0);
  const [panel, download] = [
    await editor.rows.boundingBox(),
    await editor.rows.getByRole("button", { name: "Download" }).boundingBox(),
  ];
  expect(download.x + download.width).toBeLessThanOrEqual(panel.x + panel.width);
});
