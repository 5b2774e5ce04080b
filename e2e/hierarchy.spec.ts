import { expect, test } from "./support/editor.ts";

test("builds an account tree, explains a path, and rolls it up in one undo step", async ({ editor, page }) => {
  await editor.open();
  await editor.addFile("examples/account-tree/accounts.csv");
  await editor.expectRowCount(19);
  await editor.add("Hierarchy");
  await expect(editor.form.getByRole("combobox", { name: "Child" })).toHaveValue("account");
  await expect(editor.form.getByRole("combobox", { name: "Parent", exact: true })).toHaveValue("parent_account");
  await expect(editor.form.getByRole("definition")).toHaveText(["19", "1", "4"]);
  await editor.expectRowCount(61);

  await editor.expectColumn("descendant", ["Boiler service", "Conferences", "Courses"]);
  await editor.cell(7, "depth").click();
  await expect(page.getByRole("region", { name: "Explanation" })).toContainText(
    '"Boiler service" is under "Heating" (row 14).',
  );

  await editor.node("hierarchy1").click({ button: "right" });
  await page.getByRole("menuitem", { name: "Roll up spent" }).click();
  await editor.expectRowCount(19);
  await editor.expectColumn("total_spent", ["480.00", "6115.25", "9480.50", "8342.17", "5120.40", "5600.40"]);
  await editor.press("Undo");
  await expect(editor.nodes).toHaveCount(2);
  await expect(editor.node("hierarchy1")).toBeInViewport({ ratio: 1 });
});

test("multiplies the quantities of a bill of materials, and names a cycle", async ({ editor, page }) => {
  const lines = ["of,item,n", "bike,wheel,2", "wheel,spoke,36", "bike,bolt,4", "wheel,bolt,2"];
  await editor.openRead({ "parts.csv": lines.join("\n") }, { path: "parts.csv" });
  await editor.add("Hierarchy");
  await editor.choose("Child", "item");
  await editor.choose("Parent", "of");
  await editor.choose("Quantity in one parent", "n");
  await editor.expectColumn("quantity", ["1", "4", "2", "4", "72"]);
  await editor.cell(5, "quantity").click();
  await expect(page.getByRole("region", { name: "Explanation" })).toContainText("2 × 36 = 72");
  await editor.press("Roll up the quantities", editor.form);
  await editor.expectColumn("quantity", ["1", "8", "2", "72"]);

  await editor.openRead({ "looped.csv": [...lines, "spoke,bike,1"].join("\n") }, { path: "looped.csv" });
  await editor.add("Hierarchy");
  await editor.choose("Child", "item");
  await editor.choose("Parent", "of");
  await expect(editor.form.getByRole("alert")).toContainText('cycle of 3 members: "wheel" is under "bike" (row 1)');
});
