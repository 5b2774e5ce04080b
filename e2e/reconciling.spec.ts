import { expect, test } from "./support/editor.ts";

test("reconciles a statement with a ledger, and explains a line that is left", async ({ editor, page }) => {
  const counts = editor.form.getByRole("region", { name: "Matches" }).getByRole("definition");
  const explanation = page.getByRole("region", { name: "Explanation" });
  await editor.open();
  await editor.addFile("examples/bank-reconciliation/statement.csv");
  await editor.expectRowCount(13);
  await page.getByRole("searchbox", { name: "Search nodes" }).fill("reconcile");
  await editor.add("Reconcile two lists");
  await editor.addFile("examples/bank-reconciliation/ledger.csv");
  await editor.expectRowCount(12);
  await editor.connect("read2", "join1", { input: "Right" });
  await editor.select("join1");
  await expect(editor.form.getByRole("combobox", { name: "Right time" })).toHaveValue("booked");
  await expect(counts).toHaveText(["10", "3", "10", "2"]);
  await editor.expectRowCount(15);

  const once = editor.form.getByRole("checkbox", { name: "Use each row only once" });
  await once.uncheck();
  await expect(editor.form).toContainText("2 left rows share their right row");
  await once.check();

  await editor.cell(4, "line").click();
  await expect(explanation).toContainText(
    "Left row 4 is paired with right row 4 (2 days later); right row 3 (1 day earlier) was closer, but left row 3 had taken it.",
  );
  await editor.press("Unmatched left", editor.rows);
  await editor.expectColumn("line", ["6", "10", "13"]);
  await editor.cell(1, "amount").click();
  await expect(explanation).toContainText("its only match, right row 4 (3 days earlier), was taken by left row 4");
  await editor.press("Unmatched right", editor.rows);
  await editor.expectColumn("entry", ["J-309", "J-312"]);
});
