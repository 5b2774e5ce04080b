import readExcel from "read-excel-file/node";
import { expect, test } from "./support/editor.ts";

const ORDERS = `order,customer,status,amount
1001,Acme,paid,120
1002,Bolt,paid,80
1003,acme,paid,200
1004,Bolt,cancelled,40
`;
const NODES = [
  { id: "orders", type: "read", path: "orders.csv" },
  { id: "customers", type: "read", path: "customers.csv" },
  { id: "paid", type: "filter", inputs: ["orders"], condition: "amount > 0 and status = 'paid'" },
  {
    id: "regions",
    type: "join",
    label: "Add the region",
    inputs: ["paid", "customers"],
    kind: "inner",
    on: [{ left: "customer", right: "customer" }],
  },
  {
    id: "report",
    type: "aggregate",
    inputs: ["regions"],
    groupBy: ["region"],
    aggregations: [{ name: "total", function: "sum", column: "amount" }],
  },
];

test.beforeEach(async ({ editor, mullion }) => {
  mullion.write("orders.csv", ORDERS);
  mullion.write("customers.csv", "customer,region\nAcme,North\nBolt,South\n");
  await editor.openWith(NODES);
  await editor.select("report");
  await editor.expectColumn("total", ["120", "80"]);
});

test("a user finds why an order is missing from the report, and mends it", async ({ editor, page }) => {
  const panel = page.getByRole("complementary", { name: "Trace" });
  async function askAbout(row) {
    await editor.select("orders");
    await editor.expectColumn("order", ["1001", "1002", "1003"]);
    await editor.cell(row, "order").click();
    await editor.press("Where did this row go?", editor.rows);
  }

  await askAbout(4);
  const filtered = panel.getByRole("group", { name: "Dropped by Filter (paid)" });
  await expect(filtered).toContainText('Its "status" is "cancelled", so it does not meet this condition:');
  await expect(filtered.locator("code")).toHaveText(["status = 'paid'"]);
  await expect(panel.getByRole("listitem", { name: "Read (orders)" })).toContainText("orders.csv, line 5");

  await askAbout(3);
  const drop = panel.getByRole("group", { name: "Dropped by Add the region" });
  await expect(drop).toContainText('there is no right row where "customer" is "acme"');
  await expect(drop).toContainText('Row 1 of Read (customers) has "Acme", which differs only in case or spaces.');
  await expect(panel.getByRole("list", { name: "Node by node" }).getByRole("listitem")).toHaveCount(3);
  await expect(editor.node("regions").locator(".is-dropped")).toBeVisible();
  await expect(editor.node("report").locator(".is-dim")).toBeVisible();

  // The keyboard goes from the row as it came in to where it left.
  await expect(drop.getByRole("button", { name: "Row 3 of Filter" })).toBeFocused();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await editor.expectRowCount("1");
  await editor.expectColumn("order", ["1003"]);
  await editor.press("Row 1 of Read (customers)", drop);
  await editor.expectColumn("region", ["North", "South"]);

  await editor.press("Close the trace", panel);
  await editor.select("regions");
  await editor.form.getByLabel("Ignore case").check();
  await askAbout(3);
  await expect(panel).toContainText("No node dropped this row.");
  await editor.press("Row 1 of Aggregate (report)", panel);
  await editor.expectColumn("total", ["320", "80"]);
});

test("a total's sources lead on to a row's journey, and download as a workbook", async ({ editor, page }) => {
  const panel = page.getByRole("complementary", { name: "Trace" });
  await editor.cell(2, "total").click();
  await editor.press("Show sources", editor.rows);

  const started = page.waitForEvent("download");
  await editor.press("Download workbook", panel);
  const [trace, orders] = await readExcel(await (await started).path());
  expect(trace.data[2].slice(0, 2)).toEqual(["Value", 80]);
  expect(orders.data.slice(1)).toEqual([["orders.csv", 3, 1002, "Bolt", "paid", 80]]);

  await editor.press("Where did this row go?", panel);
  await expect(panel.locator(".journey-values")).toHaveText([
    /order 1002.*amount 80/,
    "Unchanged",
    "region South",
    /^total 80\s*region South$/,
  ]);
});

test("a row whose value is null gets no all-clear", async ({ editor, mullion }) => {
  mullion.write("gaps.csv", "order,amount\n1,5\n2,\n");
  await editor.openWith([
    { id: "gaps", type: "read", path: "gaps.csv" },
    { ...NODES.at(-1), inputs: ["gaps"], groupBy: [] },
  ]);
  await editor.select("gaps");
  await editor.expectColumn("order", ["1", "2"]);
  await editor.cell(2, "order").click();
  await editor.press("Where did this row go?", editor.rows);
  await expect(editor.trace.getByRole("status")).toContainText("But it is left out of a value in Aggregate (report).");
  await expect(editor.trace).toContainText('Its "amount" is null, so "total" skips it.');
});
