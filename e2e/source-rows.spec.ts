import { expect, test } from "./support/editor.ts";

const amounts = (id, values) => ({
  id,
  type: "table",
  columns: [{ name: "x", type: "integer" }],
  rows: values.map((value) => [value]),
});

test("a source row in another node is paged to, and shown there", async ({ editor, page }) => {
  const lots = Array.from({ length: 300 }, (_, index) => index + 1);
  await editor.openWith([
    amounts("sales", [100_000]),
    amounts("lots", lots),
    { id: "a", type: "allocate", inputs: ["sales", "lots"], demand: { quantity: "x" }, supply: { quantity: "x" } },
  ]);
  await editor.select("a");
  await editor.press("Unmet", editor.rows);
  await editor.expectRowCount("1");
  await editor.cell(1, "remaining").click();
  await editor.press("Trace");
  await editor.press("Last rows");
  await editor.press("Earlier rows");
  await editor.press("Row 270: show it in Table");

  await expect(page.locator(".react-flow__node.selected")).toHaveAttribute("data-id", "lots");
  await expect(editor.trace).toContainText("261 to 280");
  await expect(editor.cell(270, "x")).toBeInViewport();
  await expect(editor.cell(270, "x")).toHaveClass(/is-picked/);
});
