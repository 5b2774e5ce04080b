import { expect, test } from "./support/editor.ts";

const LEVELS = {
  id: "levels",
  type: "table",
  columns: [
    { name: "day", type: "date" },
    { name: "level", type: "integer" },
    { name: "note", type: "text" },
  ],
  rows: [
    ["2025-03-02", 10, "dry"],
    ["2025-03-03", null, null],
    ["2025-03-06", 30, "rain"],
    ["2025-03-07", 50, null],
  ],
};
const BY_DAY = { id: "job", inputs: ["levels"], sortBy: [{ column: "day" }] };
const lit = (editor) => editor.rows.locator(".row-number.is-source");

test("an exponential average is set up in the form, and explained", async ({ editor }) => {
  const aggregations = [{ name: "sum_level", function: "sum", column: "level" }];
  await editor.openWith([LEVELS, { ...BY_DAY, type: "window", aggregations }]);
  await editor.select("job");
  await editor.choose("Function", "Exponential average");
  await editor.form.getByLabel("Periods (N)").fill("3");
  await editor.expectColumn("ema_level", ["10", "10", "20", "35"]);
  await expect(editor.form).toContainText("Each new value counts for 50%");
  await editor.cell(3, "ema_level").click();
  await expect(editor.explanation).toContainText("This row's 30 counts for 50%");
  await expect(lit(editor)).toHaveText(["1", "2", "3"]);

  await editor.form.getByLabel("Periods (N)").fill("2");
  await editor.choose("Smoothing", "Wilder: 1 / N");
  await editor.choose("Starts at", "Average of first 2");
  await editor.expectColumn("ema_level", ["null", "null", "20", "35"]);

  await editor.choose("Function", "Sum");
  await editor.expectColumn("sum_level", ["10", "10", "40", "90"]);
  await expect(editor.form).not.toContainText("has no effect");
});

test("Fill interpolates by date", async ({ editor }) => {
  await editor.openWith([LEVELS, { ...BY_DAY, type: "fill", columns: ["level"], direction: "down" }]);
  await editor.select("job");
  await editor.choose("Direction", "Interpolate: on a line between the two");
  await editor.expectColumn("level", ["10", "15", "30", "50"]);
  await editor.cell(2, "level").click();
  await expect(editor.explanation).toContainText("from 10 in row 1 to 30 in row 3 of the input, by day.");
  await expect(lit(editor)).toHaveText(["1", "3"]);
});

test("Fill says when the sort gives no distance to interpolate by", async ({ editor }) => {
  await editor.openWith([
    LEVELS,
    { ...BY_DAY, type: "fill", sortBy: [{ column: "note" }], columns: ["level"], direction: "linear" },
  ]);
  await editor.select("job");
  await expect(editor.form).toContainText('With a sort, "Interpolate" needs exactly one sort key');
});
