import { expect, test } from "./support/editor.ts";

const table = (id, types, rows) => ({
  id,
  type: "table",
  columns: Object.entries(types).map(([name, type]) => ({ name, type })),
  rows,
});
const PARCELS = table("parcels", { zone: "text", weight: "integer", day: "date" }, [
  ["home", 3, "2025-03-02"],
  ["home", 12, "2025-03-09"],
  ["abroad", 40, "2025-03-20"],
]);
const RATES = table(
  "rates",
  { zone: "text", min_weight: "integer", max_weight: "integer", since: "date", price: "integer" },
  [
    ["home", 0, 10, "2025-03-01", 4],
    ["home", 10, 30, "2025-03-10", 9],
    ["abroad", 0, 30, "2025-03-01", 20],
  ],
);
const JOIN = { id: "join1", type: "join", inputs: ["parcels", "rates"] };
const BY_ZONE = { kind: "left", on: [{ left: "zone", right: "zone" }] };
const EXPECT = "Matches for each left row";

const count = (editor, label) => editor.form.locator(`dt:text-is("${label}") + dd`);

test("a band lookup starts from at most one match, and shows what did not match", async ({ editor }) => {
  await editor.openWith([PARCELS, RATES, JOIN]);
  await editor.select("join1");
  await editor.press("Add pair");
  await expect(count(editor, "Left rows that match several rows")).toHaveText("2");
  await expect(editor.form.getByRole("combobox", { name: EXPECT })).toHaveText("Any number");

  await editor.press("Add a range or other condition");
  await editor.press("Start from A range or band");
  await expect(editor.form.getByRole("combobox", { name: EXPECT })).toHaveText("At most one");
  await editor.expectColumn("price", ["4", "9", "null"]);
  await expect(count(editor, "Right rows that nothing matches")).toHaveText("1");
  await editor.press("Unmatched right", editor.rows);
  await editor.expectColumn("price", ["20"]);
  await editor.press("Unmatched left", editor.rows);
  await editor.expectColumn("weight", ["40"]);

  await editor.choose(EXPECT, "Exactly one");
  await expect(editor.form).toContainText(
    'Left row 3, where "zone" is "abroad" and "weight" is 40, matches no right row',
  );
});

test("a stored Join gains no expectation, and takes the nearest row within a distance", async ({ editor }) => {
  await editor.openWith([
    PARCELS,
    RATES,
    { ...JOIN, ...BY_ZONE, condition: "weight between min_weight and max_weight" },
  ]);
  await editor.select("join1");
  await expect(count(editor, "Left rows that match several rows")).toHaveText("0");
  await expect(editor.form.getByRole("combobox", { name: EXPECT })).toHaveText("Any number");
  await expect(editor.unsavedMark).toBeHidden();

  await editor.press("Remove comparison 1");
  await editor.form.getByRole("checkbox", { name: /as-of/ }).check();
  await editor.expectColumn("price", ["4", "4", "20"]);
  await editor.choose("Right row to take", "The nearest, before or after");
  await editor.form.getByLabel("No further than").fill("7");
  await editor.expectColumn("price", ["4", "9", "null"]);
  await expect(editor.node("join1")).toContainText("nearest to day within 7 days");
});

test("a condition that nothing meets says so, and no mark covers the outputs", async ({ editor, page }) => {
  await editor.openWith([PARCELS, RATES, { ...JOIN, kind: "left", condition: "weight < min_weight - 50" }]);
  await editor.select("join1");
  await expect(editor.form.getByText("No row matches.")).toBeInViewport();
  for (const width of [1366, 1024]) {
    await page.setViewportSize({ width, height: 768 });
    const mark = page.getByRole("button", { name: /more columns? to the/ }).first();
    const outputs = page.getByRole("group", { name: "Output", exact: true });
    await expect(async () => {
      const [above, below] = [await outputs.boundingBox(), await mark.boundingBox()];
      expect(above.y + above.height).toBeLessThanOrEqual(below.y);
    }).toPass({ timeout: 20_000 });
  }
});
