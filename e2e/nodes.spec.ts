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
  await editor.choose("Other values", "Ask when it matters");
  await expect(editor.node("pivot1")).toContainText("1 question");
  await editor.press("Add the 1 other value in the data");
  await expect(editor.node("pivot1")).toContainText("Ready");
});

test("Pivot's names are put in order, outlast another column, and are filled without ending Redo", async ({
  editor,
  page,
}) => {
  const rows = ["Mar", "jan", "Feb", "Jan"].map((month) => [month, "2025-03-01", 1]);
  const pivot = { id: "pivot1", type: "pivot", inputs: ["sales"], function: "sum", valuesFrom: "amount" };
  await editor.openWith([{ ...SALES, rows }, pivot]);
  const names = editor.item("Names").getByRole("button");
  let answer;
  const answered = new Promise((resolve) => (answer = resolve));
  await page.route("**/api/probe", (route) => answered.then(() => route.continue()));
  await editor.choose("Names from", "region");
  await editor.fill("Start each name with", "in ");
  await editor.press("Undo");
  answer();
  await expect(names).toHaveText(["Jan", "jan", "Feb", "Mar"]);
  await expect(page.getByRole("button", { name: "Redo" })).toBeEnabled();

  await expect(editor.form).toContainText('turn on "Ignore case"');
  await editor.form.getByLabel("Ignore case").check();
  await editor.expectColumn("Jan", ["2"]);
  await names.last().dragTo(names.first());
  await names.first().press("Shift+ArrowRight");
  await page.keyboard.press("Shift+ArrowRight");
  await expect(editor.rows.getByRole("columnheader")).toContainText(["Jan", "Mar", "Feb"]);
  await editor.choose("Names from", "day");
  await expect(names).toHaveText(["2025-03-01"]);
  await editor.choose("Names from", "region");
  await expect(names).toHaveText(["Jan", "jan", "Mar", "Feb"]);
});

test("a Join's pairs outlast Cross and another node, and Select shows long names whole", async ({ editor }) => {
  const ids = (id, ...names) => ({ id, type: "table", columns: names.map((name) => ({ name, type: "integer" })) });
  const long = { column: "amount_before_discount", name: "gross_amount_in_euros" };
  await editor.openWith([
    ids("orders", "id", "customer_id", long.column),
    ids("customers", "id"),
    { id: "join1", type: "join", inputs: ["orders", "customers"] },
    { id: "select1", type: "select", inputs: ["join1"], columns: [long, { column: "customer_id" }] },
  ]);
  await editor.select("join1");
  await editor.press("Add pair");
  await editor.choose("Keep", "Every left row with every right row (cross)");
  await expect(editor.node("join1")).toContainText("Ready");
  await editor.select("select1");
  const cut = (inputs) => inputs.filter((input) => input.scrollWidth > input.clientWidth).map(({ value }) => value);
  expect(await editor.form.locator("[role=group] input:not([aria-hidden])").evaluateAll(cut)).toEqual([]);
  await editor.select("join1");
  await editor.choose("Keep", "Every left row, with its matches (left)");
  await expect(editor.node("join1")).toContainText("Left join on customer_id = id");
  await editor.press("Swap wires only");
  await expect(editor.node("join1")).toContainText("Left join on id = customer_id");
});

test("Filter's other rows are previewed, and feed a Union that always has a free port", async ({ editor }) => {
  await editor.openWith([SALES, LARGE]);
  await editor.expectColumn("amount", ["120", "200"]);
  await editor.press("Rest", editor.rows);
  await editor.expectColumn("amount", ["80", "40", "null"]);

  await editor.add("Union");
  const ports = editor.node("union1").locator(".react-flow__handle.target");
  await expect(ports).toHaveCount(2);
  await editor.connect("large", "union1", { output: "Kept", input: "Input 2" });
  await expect(ports).toHaveCount(3);
  await editor.connect("sales", "union1", { input: "Input 3" });
  await expect(ports).toHaveCount(4);
  await editor.expectRowCount(10);
  await editor.expectColumn("amount", ["80", "40", "null", "120", "200", "120"]);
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
