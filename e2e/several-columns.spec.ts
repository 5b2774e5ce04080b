import { expect, test } from "./support/editor.ts";

const ORDERS = {
  id: "orders",
  type: "table",
  columns: [
    { name: "order_id", type: "integer" },
    { name: "customer", type: "text" },
    { name: "city", type: "text" },
    { name: "net", type: "integer" },
    { name: "tax", type: "integer" },
  ],
  rows: [
    [1, "ana LEE", "lyon", 100, null],
    [null, "bo o'neil", "KÖLN", null, 7],
  ],
};

test("several columns are changed with one formula, from quick picks and starting points", async ({ editor, page }) => {
  await editor.openWith([ORDERS]);
  await editor.add("Formula");
  await editor.press("Change several columns at once");
  await expect(editor.node("formula1")).toContainText("Ready");
  await expect(editor.form.getByRole("alert")).toHaveCount(0);
  await editor.press("Blanks to zero", editor.form);
  await editor.expectColumn("tax", ["0", "7"]);
  await editor.expectColumn("order_id", ["1", "null"]);

  await editor.press("Add change");
  const second = editor.item("change 2");
  await editor.press("All text", second);
  await expect(second.getByRole("group", { name: "Try" }).getByRole("button")).toHaveText(["Trim", "Capitalise"]);
  await second.getByRole("textbox", { name: "Formula for each" }).clear();
  await second.getByRole("textbox", { name: "Formula for each" }).pressSequentially("proper(th");
  await expect(page.getByRole("option").first()).toHaveText(/^this\s*each chosen column$/);
  await expect(page.locator(".cm-tooltip-autocomplete-disabled")).toHaveCount(0);
  await page.keyboard.press("Tab");
  await page.keyboard.type(")");
  await editor.expectColumn("customer", ["Ana Lee", "Bo O'Neil"]);
  await editor.expectColumn("city", ["Lyon", "Köln"]);

  await editor.press("All numbers", second);
  await expect(second).toContainText('For "order_id", "net" and "tax": at position 8, "this" is an integer');
  await expect(second.locator(".cm-lintRange-error")).toHaveText("this");
});

test("a spreadsheet's name for a function completes to Mullion's formula", async ({ editor, page }) => {
  await editor.openWith([ORDERS, { id: "f", type: "formula", inputs: ["orders"], columns: [{ name: "x" }] }]);
  const field = editor.field("Formula");
  const accept = async (option) => {
    await expect(page.getByRole("option").first()).toHaveText(option);
    await expect(page.locator(".cm-tooltip-autocomplete-disabled")).toHaveCount(0);
    await page.keyboard.press("Tab");
  };
  await field.pressSequentially("FindStr");
  await accept(/^findstring→ position\(text, part\)/);
  await page.keyboard.type("cust");
  await accept(/^customer/);
  await page.keyboard.press("Tab");
  await page.keyboard.type("' '");
  await expect(field).toHaveText("position(customer, ' ')");
  await editor.expectColumn("x", ["4", "3"]);
});
