import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "./support/editor.ts";

async function startWith(editor, file, rows) {
  await editor.open();
  await editor.addFile(`examples/${file}`);
  await editor.expectRowCount(rows);
}

async function addFormula(editor, name, formula) {
  await editor.add("Formula");
  await editor.press("Add column");
  await editor.fill("Column name", name);
  await editor.fill("Formula", formula);
}

async function addFunction(editor, number, { name, of, column }) {
  await editor.press("Add function");
  const card = editor.item(`function ${number}`);
  await editor.choose("Function", of, card);
  await editor.choose("Column", column, card);
  await editor.fill("New column", name, card);
}

test("builds web sessions and their lengths", async ({ editor }) => {
  await startWith(editor, "web-sessions/page-views.csv", 16);
  await editor.add("Sessionize");
  await editor.choose("Partition by", "visitor");
  await editor.choose("Time column", "viewed_at");
  await expect(editor.form.getByRole("note")).toContainText("more than 30 minutes after the row before");
  await editor.expectColumn("session", ["1", "1", "1", "1", "2", "2", "2", "2"]);

  await editor.add("Aggregate");
  await editor.choose("Group by", "visitor");
  await editor.choose("Group by", "session");
  await addFunction(editor, 1, { name: "started", of: "Minimum", column: "viewed_at" });
  await addFunction(editor, 2, { name: "ended", of: "Maximum", column: "viewed_at" });
  await addFormula(editor, "minutes", "date_diff('minute', started, ended)");
  await editor.expectRowCount(7);
  await editor.expectColumn("minutes", ["34", "0", "12", "25", "27", "0", "6"]);
});

test("builds month over month with missing months", async ({ editor }) => {
  await startWith(editor, "month-over-month/invoices.csv", 12);
  await addFormula(editor, "month", "date_trunc('month', issued)");

  await editor.add("Aggregate");
  await editor.choose("Group by", "branch");
  await editor.choose("Group by", "month");
  await editor.press("Add function");
  await editor.fill("New column", "revenue");
  await editor.expectRowCount(9);

  await editor.add("Fill Periods");
  await editor.choose("Period", "Month");
  await editor.choose("Date column", "month");
  await editor.choose("Partition by", "branch");
  await editor.choose("Add a column", "revenue");
  await editor.expectRowCount(12);
  await editor.expectColumn("revenue", ["1000.00", "1250.00", "0.00", "800.00"]);

  await editor.add("Shift");
  await editor.choose("Partition by", "branch");
  await editor.choose("Add a sort column", "month");
  await editor.press("Add shift");
  await editor.choose("Counted in", "Months");
  await editor.choose("Result", "Relative change");
  await editor.expectColumn("revenue_change", ["null", "0.25", "-1.00", "null", "0.50", "0.00", "null", "-0.25"]);
});

test("builds the exchange rate at the time of each order", async ({ editor }) => {
  const counts = editor.form.getByRole("region", { name: "Matches" }).getByRole("definition");
  await startWith(editor, "exchange-rates/orders.csv", 8);
  await editor.add("Join");
  await editor.addFile("examples/exchange-rates/rates.csv");
  await editor.expectRowCount(7);
  await editor.connect("read2", "join1", { input: "Right" });
  await editor.select("join1");
  await editor.press("Add pair");
  await expect(counts).toHaveText(["0", "7", "1", "7", "0"]);
  await editor.form.getByLabel("Take only the nearest row in time").check();
  await expect(counts).toHaveText(["6", "0", "2", "6", "1"]);
  await editor.expectColumn("rate", ["null", "1.1930", "0.9260", "0.9245", "null", "1.1900", "0.9210", "1.1915"]);

  await editor.press("Swap inputs");
  await expect(editor.form.getByRole("combobox", { name: "Left time" })).toHaveValue("quoted_at");
  await expect(editor.page.getByLabel("Connection from read2 to join1")).toHaveAttribute("data-id", "join1/0");
  await editor.press("Swap inputs");
  await expect(counts).toHaveText(["6", "0", "2", "6", "1"]);

  await addFormula(editor, "euros", "round(amount * rate, 2)");
  await editor.expectRowCount(8);
  await editor.expectColumn("euros", ["null", "95.44", "231.50", "92.45", "null", "54.15", "276.30", "238.30"]);
});

test("every example opens from the Open dialog, ready and with rows", async ({ editor, page }) => {
  test.slow();
  await editor.open();
  for (const id of readdirSync("examples")) {
    const { name, nodes } = JSON.parse(readFileSync(`examples/${id}/${id}.mullion.json`, "utf8"));
    await editor.press("Open", page.getByRole("banner"));
    await editor.press(name, editor.dialog);
    await expect(page.getByRole("banner")).toContainText(`${id}.mullion.json`);
    await expect(editor.nodes).toContainText(nodes.map(() => "Ready"));
    await expect(editor.rows).toHaveAttribute("aria-busy", "false");
    await expect(editor.rows.getByRole("status")).toContainText(/^[1-9]\d* rows,/);
  }
});
