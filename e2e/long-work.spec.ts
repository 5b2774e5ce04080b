import { expect, SALES, test } from "./support/editor.ts";

// A trillion pairs, so this can only end by being stopped.
const ENDLESS = [
  { id: "numbers", type: "read", path: "numbers.csv" },
  { id: "pairs", type: "join", inputs: ["numbers", "numbers"], kind: "cross" },
  {
    id: "total",
    type: "aggregate",
    inputs: ["pairs"],
    aggregations: [{ name: "total", function: "sum", column: "n", where: "sqrt(n * n_right) > 5" }],
  },
];

test("a long preview shows its progress, and Cancel or another node frees the engine", async ({ editor, mullion }) => {
  mullion.write("numbers.csv", `n\n${Array.from({ length: 1_000_000 }, (_, index) => index).join("\n")}\n`);
  await editor.openWith([SALES, ...ENDLESS]);
  await editor.select("total");
  const progress = editor.rows.getByRole("progressbar", { name: "Progress" });
  await expect(progress).toBeVisible();
  await editor.press("Cancel", editor.rows);
  await expect(editor.rows).toContainText("Cancelled.");

  await editor.press("Try again", editor.rows);
  await expect(progress).toBeVisible();
  await editor.select("sales");
  await editor.expectRowCount(SALES.rows.length);
});
