import { expect, SALES, test } from "./support/editor.ts";

const RUNNING = { unit: "rows", from: "start", to: 0 };

const total = (frame = RUNNING, rest = {}) => ({
  id: "w",
  type: "window",
  inputs: ["sales"],
  partitionBy: ["region"],
  sortBy: [{ column: "day", direction: "asc" }],
  aggregations: [{ name: "total", function: "sum", column: "amount", frame }],
  ...rest,
});

const hints = (editor) => editor.form.getByRole("region", { name: "Hints" });
const lit = (editor) => editor.rows.locator(".row-number.is-source");

async function show(editor, nodes, id = "w") {
  await editor.openWith(nodes);
  await editor.select(id);
}

test("clicking or arrowing to a value lights its rows and says how it came about", async ({ editor, page }) => {
  await show(editor, [SALES, total()]);
  await editor.cell(4, "total").click();
  await expect(editor.explanation).toContainText("Sum of 3 rows: 120, 200 and 40.");
  await expect(lit(editor)).toHaveText(["1", "3", "4"]);

  await page.keyboard.press("ArrowUp");
  await expect(editor.explanation).toContainText("Sum of 2 rows: 120 and 200.");
  await expect(lit(editor)).toHaveText(["1", "3"]);

  await editor.choose("Function", "Average");
  await expect(editor.explanation).toContainText("Average of 2 rows: 120 and 200.");

  await editor.cell(3, "amount").click();
  await expect(editor.explanation).toContainText(/^200\D/);
  await expect(lit(editor)).toHaveCount(0);
});

test("many sources are listed in pages, and stay lit as the grid scrolls", async ({ editor, mullion }) => {
  const lines = Array.from({ length: 100_000 }, (_, index) => `${index % 2 ? "South" : "North"},${index + 1}`);
  mullion.write("big.csv", ["region,amount", ...lines].join("\n"));
  const whole = total({ unit: "rows", from: "start", to: "end" }, { sortBy: [] });
  await show(editor, [{ id: "sales", type: "read", path: "big.csv" }, whole]);
  await editor.cell(1, "total").click();
  await editor.press("Show sources");

  const marked = editor.trace.locator("td.is-used");
  await expect(editor.trace).toContainText(/50,000 rows\s*1 to 20/);
  await editor.press("Later rows");
  await expect(marked.first()).toHaveText("41");
  await editor.press("Last rows");
  await expect(marked.last()).toHaveText("99999");

  await editor.rows.locator(".ag-grid-viewport").evaluate((viewport) => viewport.scrollTo({ top: 99_900 * 26 }));
  await expect(editor.cell(99_901, "amount")).toHaveClass(/is-source/);
  await expect(editor.cell(99_902, "amount")).not.toHaveClass(/is-source/);
  await editor.press("Back to row 1");
  await expect(editor.cell(1, "total")).toBeInViewport();
});

test("window order bands the partitions, and leaves the output as it was", async ({ editor }) => {
  await show(editor, [SALES, total()]);
  await editor.expectColumn("total", ["120", "80", "320", "360", "80"]);
  const before = await editor.download("CSV");
  await editor.press("Window order");
  await editor.expectColumn("total", ["120", "320", "360", "80", "80"]);
  await expect(editor.rows.locator(".row-number")).toHaveText(["1", "3", "4", "2", "5"]);
  await expect(editor.rows.locator('.is-banded [col-id="column region"]')).toHaveText(["South", "South"]);

  await editor.cell(2, "total").click();
  await expect(lit(editor)).toHaveText(["1", "3"]);
  expect(await editor.download("CSV")).toEqual(before);
  await expect(editor.unsavedMark).toHaveCount(0);
});

test("each drag of the frame's ends is one undo step, and keys move them too", async ({ editor, page }) => {
  await show(editor, [SALES, total({ unit: "rows", from: -4, to: 0 })]);
  const diagram = editor.item("Frame diagram");
  const [start, end] = ["Start", "End"].map((name) => diagram.getByRole("slider", { name }));
  const expectAt = (handle, words) => expect(handle).toHaveAttribute("aria-valuetext", words);
  async function drag(handle, cells) {
    const { width: step } = await diagram.getByText("●").boundingBox();
    const { x, y, width, height } = await handle.locator("..").boundingBox();
    await page.mouse.move(x + width / 2, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + width / 2 + cells * (step + 2), y + height / 2, { steps: 6 });
    await page.mouse.up();
  }

  await drag(start, 3);
  await expectAt(start, "1 row before");
  await editor.expectColumn("total", ["120", "80", "320", "240"]);
  await drag(end, 2);
  await expectAt(end, "2 rows after");
  await drag(end, 3);
  await expectAt(end, "5 rows after");

  await page.keyboard.press("ControlOrMeta+z");
  await expectAt(end, "2 rows after");
  await editor.press("Undo");
  await expectAt(end, "This row");
  await editor.press("Undo");
  await expectAt(start, "4 rows before");
  await expect(editor.unsavedMark).toHaveCount(0);

  await start.press("Home");
  await expectAt(start, "First row");
  await end.press("ArrowLeft");
  await expectAt(end, "1 row before");
  await editor.expectColumn("total", ["null", "null", "120", "320"]);
});

test("a hint finds ties, and gives them the same result", async ({ editor }) => {
  await show(editor, [SALES, total(RUNNING, { partitionBy: [] })]);
  await expect(hints(editor)).toContainText("2 rows tie on day");
  await editor.press("Give ties the same result");
  await editor.expectColumn("total", ["200", "200", "400"]);
  await expect(hints(editor)).toHaveCount(0);
});

test("a hint finds gaps in the dates, says what counting in days changes, and takes a double click as one", async ({
  editor,
}) => {
  await show(editor, [SALES, total({ unit: "rows", from: -6, to: 0 })]);
  await expect(hints(editor)).toContainText("day jumps from");
  const fix = hints(editor).getByRole("button", { name: "Count in days" });
  await expect(fix).toHaveAccessibleDescription("1 of 5 values changes; 360 becomes 40 in row 4 of total.");

  // The hint goes at the first click, and the second must not reach what was under it.
  await editor.form.evaluate((form) => {
    form.dataset.presses = "0";
    form.addEventListener("pointerdown", () => (form.dataset.presses = String(Number(form.dataset.presses) + 1)));
  });
  await fix.dblclick();
  await editor.expectColumn("total", ["120", "80", "320", "40"]);
  await expect(editor.form).toHaveAttribute("data-presses", "1");
  await expect(editor.form).toBeFocused();
  await expect(hints(editor)).toHaveCount(0);
});

test("a hint finds a filter that removed history, and moves it after the window", async ({ editor }) => {
  const recent = { id: "recent", type: "filter", inputs: ["sales"], condition: "day(day) > 1" };
  await show(editor, [SALES, recent, total(RUNNING, { inputs: ["recent"] })]);
  await editor.expectColumn("total", ["200", "240", "null"]);
  await editor.press("Filter after this node");
  await editor.expectColumn("total", ["320", "360", "80"]);
  await expect(editor.form).toContainText("Filter · recent");
});
