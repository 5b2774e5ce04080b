import { expect, SALES, test } from "./support/editor.ts";

const LARGE = { id: "large", type: "filter", inputs: ["sales"], condition: "amount > 100" };

test("Pivot fills its names from the data", async ({ editor }) => {
  await editor.openWith([SALES]);
  await editor.add("Pivot");
  await editor.choose("Group by", "day");
  await editor.choose("Names from", "region");
  await editor.choose("Values from", "amount");
  await editor.expectColumn("North", ["120", "200", "40", "null"]);
  await editor.expectColumn("South", ["80", "null", "null", "null"]);

  await editor.form.getByRole("button", { name: "South" }).press("Delete");
  await expect(editor.node("pivot1")).toContainText("1 question");
  await editor.press("Add the 1 other value in the data");
  await expect(editor.node("pivot1")).toContainText("Ready");
});

test("Filter's other rows are previewed, and feed a Union that always has a free port", async ({ editor }) => {
  await editor.openWith([SALES, LARGE]);
  await editor.expectColumn("amount", ["120", "200"]);
  await editor.press("Rest", editor.rows);
  await editor.expectColumn("amount", ["80", "40", "null"]);

  await editor.add("Union");
  const ports = editor.node("union1").locator(".react-flow__handle.target");
  await expect(ports).toHaveCount(2);
  await editor.connect("large", "union1", { output: "Rest", input: "Input 2" });
  await expect(ports).toHaveCount(3);
  await editor.connect("sales", "union1", { input: "Input 3" });
  await expect(ports).toHaveCount(4);
  await editor.expectRowCount(10);
  await editor.expectColumn("amount", ["120", "200", "80", "40", "null", "120"]);
});

test("Check rejects a row with its reason, then its whole group", async ({ editor }) => {
  await editor.openWith([SALES]);
  await editor.add("Check");
  await editor.press("Add rule");
  await editor.choose("Add a comparison", "amount");
  await editor.choose("Comparison", "is more than");
  await editor.form.getByRole("combobox", { name: "Value" }).fill("0");
  await editor.fill("Reason for rejecting", "No amount");
  await editor.expectRowCount(4);
  await editor.press("Rejected", editor.rows);
  await editor.expectRowCount(1);
  await editor.choose("Correlation key", "region");
  await editor.expectColumn("amount", ["80", "null"]);
  await editor.expectColumn("reason", ["No amount", "No amount"]);
});

test("cards with several ports are placed clear of each other", async ({ editor }) => {
  await editor.openWith([SALES, LARGE, { ...LARGE, id: "again" }]);
  await editor.select("sales");
  await editor.add("Check");
  await editor.fit();
  await expect(editor.nodes).toHaveCount(4);
  const boxes = await editor.nodes.evaluateAll((cards) => cards.map((card) => card.getBoundingClientRect().toJSON()));
  const [upper, middle, lower] = boxes.slice(1).sort((a, b) => a.top - b.top);
  expect(upper.bottom).toBeLessThan(middle.top);
  expect(middle.bottom).toBeLessThan(lower.top);
});

test("the whole palette fits a small screen", async ({ editor }) => {
  await editor.open();
  await expect(editor.inPalette("Write")).toBeInViewport({ ratio: 1 });
});
