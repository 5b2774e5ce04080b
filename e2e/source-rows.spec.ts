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
  await editor.press("301 source rows");
  await editor.press("Last", editor.dialog);
  await editor.press("Supply row 260", editor.dialog);

  await expect(page.locator(".react-flow__node.selected")).toHaveAttribute("data-id", "lots");
  await expect(editor.dialog).toHaveCount(0);
  await expect(editor.cell(260, "x")).toBeInViewport();
  await expect(editor.cell(260, "x")).toHaveClass(/is-picked/);
});
