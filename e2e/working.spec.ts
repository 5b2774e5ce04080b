import { Editor, expect, SALES, test } from "./support/editor.ts";

const limit = (id, from, count = 2) => ({ id, type: "limit", ...(from && { inputs: [from] }), count });
const PAIR = [SALES, limit("last", "sales")];
const APART = { layout: { sales: { x: 0, y: 0 }, last: { x: 480, y: 0 } } };

const middleOf = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });
const wireMiddle = async (editor) => middleOf(await editor.edges.first().boundingBox());

async function drag(page, from, to) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(from.x + 4, from.y + 4);
  await page.mouse.move(to.x, to.y, { steps: 6 });
  await page.mouse.up();
}

async function search(page, words) {
  await expect(page.getByRole("combobox", { name: "Node to add" })).toBeFocused();
  await page.keyboard.type(words);
  await page.keyboard.press("Enter");
}

/** Each wire as "from>to", in any order. */
function expectWires(editor, ...wires) {
  const drawn = () =>
    editor.edges.evaluateAll((edges) =>
      edges.map((edge) => edge.ariaLabel.replace(/Connection from (\S+) to (\S+)/, "$1>$2")).sort(),
    );
  return expect.poll(drawn).toEqual(wires.sort());
}

const boxes = (locator) => locator.evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));

function expectNoOverlap(editor) {
  const overlap = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  return expect
    .poll(async () => (await boxes(editor.nodes)).filter((a, _, all) => all.some((b) => overlap(a, b))))
    .toEqual([]);
}

test.describe("wiring", () => {
  test("a node dropped from the palette on a wire is spliced in, and deleting it heals the wire", async ({
    editor,
    page,
  }) => {
    await editor.openWith(PAIR, APART);
    await editor.expectRowCount(2);
    await drag(page, middleOf(await editor.inPalette("Sort").boundingBox()), await wireMiddle(editor));
    await expectWires(editor, "sales>sort1", "sort1>last");
    await expectNoOverlap(editor);
    await page.keyboard.press("Delete");
    await expectWires(editor, "sales>last");
    await editor.press("Undo");
    await expectWires(editor, "sales>sort1", "sort1>last");
    await editor.press("Undo");
    await expect(editor.unsavedMark).toBeHidden();
  });

  test("a loose node dragged onto a wire is spliced in, as one undo step", async ({ editor, page }) => {
    await editor.openWith([...PAIR, limit("loose", null, 1)], {
      layout: { ...APART.layout, loose: { x: 240, y: 150 } },
    });
    await expectWires(editor, "sales>last");
    await editor.fit();
    await drag(page, middleOf(await editor.node("loose").boundingBox()), await wireMiddle(editor));
    await expectWires(editor, "sales>loose", "loose>last");
    await expectNoOverlap(editor);
    await editor.press("Undo");
    await expectWires(editor, "sales>last");
    await expect(editor.unsavedMark).toBeHidden();
  });

  test("a wire's + button inserts a node, and offers none that takes no rows", async ({ editor, page }) => {
    await editor.openWith(PAIR);
    await editor.expectRowCount(2);
    const { x, y } = await wireMiddle(editor);
    await page.mouse.click(x, y);
    await editor.press("Insert a node here");
    await expect(page.getByRole("option", { name: "Sort" })).toBeAttached();
    await expect(page.getByRole("option", { name: "Read" })).toHaveCount(0);
    await search(page, "dedupe");
    await expectWires(editor, "sales>distinct1", "distinct1>last");
    await expectNoOverlap(editor);
  });

  test("a wire dragged to empty canvas adds a node, and one dropped on a card takes its free port", async ({
    editor,
    page,
  }) => {
    await editor.openWith(PAIR, APART);
    await editor.expectRowCount(2);
    const port = async (id) => middleOf(await editor.node(id).locator(".source").boundingBox());
    const start = await port("sales");
    await drag(page, start, { x: start.x + 40, y: start.y + 130 });
    await search(page, "vlookup");
    await expectWires(editor, "sales>last", "sales>join1");
    await editor.fit();
    const card = await editor.node("join1").boundingBox();
    await drag(page, await port("last"), { x: card.x + card.width / 2, y: card.y + card.height / 3 });
    await expect(page.getByLabel("Connection from last to join1")).toHaveAttribute("data-id", "join1/1");
  });

  test("a Join added with two nodes selected takes both", async ({ editor, page }) => {
    await editor.openWith(PAIR);
    await editor.expectRowCount(2);
    await page.keyboard.press("Control+a");
    await page.keyboard.press("a");
    await search(page, "lookup");
    await expectWires(editor, "sales>last", "sales>join1", "last>join1");
  });

  test("the search key knows people's words, and Escape adds nothing", async ({ editor, page }) => {
    await editor.openWith([SALES]);
    await editor.expectRowCount(5);
    for (const [words, id] of Object.entries({
      lag: "shift1",
      cumulative: "window1",
      vlookup: "join1",
      "top 3": "rank1",
    })) {
      await page.keyboard.press("Control+k");
      await search(page, words);
      await expect(editor.node(id)).toBeInViewport();
    }
    await page.keyboard.press("Control+k");
    await page.keyboard.type("sort");
    await page.keyboard.press("Escape");
    await expect(editor.dialog).toHaveCount(0);
    await expectWires(editor, "sales>shift1", "shift1>window1", "window1>join1", "join1>rank1");
  });
});

test.describe("selecting and copying", () => {
  test("a box selects several nodes, which are duplicated and deleted together", async ({ editor, page }) => {
    await editor.openWith([SALES, limit("a", "sales"), limit("b", "a"), limit("c", "b")]);
    await editor.expectRowCount(2);
    const [a, b] = [await editor.node("a").boundingBox(), await editor.node("b").boundingBox()];
    await page.keyboard.down("Shift");
    await drag(page, { x: a.x + 20, y: a.y - 30 }, middleOf(b));
    await page.keyboard.up("Shift");
    await expect(page.locator(".react-flow__node.selected")).toHaveCount(2);
    await page.keyboard.press("Delete");
    await expectWires(editor, "sales>c");
    await editor.press("Undo");

    await editor.node("a").click();
    await editor.node("b").click({ modifiers: ["Shift"] });
    await page.keyboard.press("Control+d");
    await expectWires(editor, "sales>a", "a>b", "b>c", "sales>a1", "a1>b1");
    await expectNoOverlap(editor);
  });

  test("nodes are pasted into another tab, in view, with their unknown keys", async ({
    editor,
    page,
    context,
    mullion,
  }) => {
    const nodes = [SALES, { ...limit("last", "sales"), "x-owner": { team: "ops" } }];
    await editor.openWith(nodes, {
      layout: { sales: { x: 3000, y: 2000 }, last: { x: 3300, y: 2000, "x-pin": true } },
    });
    await editor.select("last");
    await page.keyboard.press("Control+c");
    await page.keyboard.press("Control+v");
    await expectWires(editor, "sales>last", "sales>last1");
    await page.keyboard.press("Control+x");
    await expectWires(editor, "sales>last");
    await page.keyboard.press("Control+a");
    await page.keyboard.press("Control+c");

    const other = new Editor(await context.newPage(), mullion);
    await other.open();
    await expect(other.canvas).toContainText("Start with your data");
    await other.page.keyboard.press("Control+v");
    for (const id of ["sales", "last"]) await expect(other.node(id)).toBeInViewport({ ratio: 0.9 });
    await other.saveAs("copy");
    const copy = JSON.parse(mullion.read("copy.mullion.json"));
    expect(copy.nodes).toEqual(nodes);
    expect(copy.layout.last["x-pin"]).toBe(true);
  });
});

test.describe("arranging", () => {
  test("a sticky note is written, saved and deleted", async ({ editor, page, mullion }) => {
    await editor.openWith([SALES]);
    await editor.expectRowCount(5);
    await page.keyboard.press("n");
    const note = page.getByRole("textbox", { name: "Note" });
    await expect(note).toBeFocused();
    await page.keyboard.type("Ask Anna");
    await expect(note).toBeInViewport({ ratio: 0.9 });
    await editor.save();
    expect(JSON.parse(mullion.read("job.mullion.json")).notes).toEqual([{ id: "note1", text: "Ask Anna" }]);
    await note.press("Escape");
    await expect(editor.node("note1")).toBeFocused();
    await page.keyboard.press("Delete");
    await expect(note).toHaveCount(0);
  });

  test("automatic layout parts a heap of nodes and notes, and the minimap shows them", async ({ editor, page }) => {
    const heap = { x: 900, y: 900 };
    await editor.openWith([...PAIR, limit("side", "sales")], {
      notes: [{ id: "why", text: "Because" }],
      layout: { sales: heap, last: heap, side: heap, why: { x: 256, y: 0 } },
    });
    await editor.press("Lay out");
    await expectNoOverlap(editor);
    for (const id of ["sales", "last", "side"]) await expect(editor.node(id)).toBeInViewport({ ratio: 0.9 });
    await page.keyboard.press("m");
    await expect(page.locator(".react-flow__minimap-node")).toHaveCount(4);
    await editor.press("Undo");
    await expect(editor.unsavedMark).toBeHidden();
  });

  test("automatic layout puts a Join's left input above its right", async ({ editor }) => {
    await editor.openWith([SALES, { ...SALES, id: "other" }, { id: "j", type: "join", inputs: ["sales", "other"] }]);
    await expectWires(editor, "sales>j", "other>j");
    const rise = async () =>
      (await editor.node("other").boundingBox()).y - (await editor.node("sales").boundingBox()).y;
    expect(await rise()).toBeGreaterThan(0);
    await editor.press("Swap inputs");
    await editor.press("Lay out");
    await expect.poll(rise).toBeLessThan(0);
  });

  test("the theme and the sizes of the panels outlast a reload", async ({ editor, page }) => {
    await editor.openWith([SALES]);
    await editor.expectRowCount(5);
    const scheme = () => page.evaluate(() => getComputedStyle(document.documentElement).colorScheme);
    expect(await scheme()).toBe("light");
    await editor.press("View");
    await page.getByRole("menuitemcheckbox", { name: "Dark theme" }).click();
    const edge = middleOf(await page.getByRole("separator", { name: "Width of the form" }).boundingBox());
    await drag(page, edge, { x: 766, y: edge.y });
    const { height } = await editor.rows.boundingBox();
    await page.getByRole("separator", { name: "Height of the rows" }).press("ArrowUp");
    await page.reload();
    await editor.expectRowCount(5);
    expect(await scheme()).toBe("dark");
    expect((await editor.form.boundingBox()).width).toBe(600);
    expect((await editor.rows.boundingBox()).height).toBeCloseTo(height + 24, 0);
  });
});

test("renaming a column offers to update the later nodes, as one undo step", async ({ editor, page, mullion }) => {
  const formula = (id, from, name, expression) => ({
    id,
    type: "formula",
    inputs: [from],
    columns: [{ name, expression }],
  });
  await editor.openWith([
    SALES,
    formula("first", "sales", "net", "amount - 10"),
    formula("second", "first", "twice", "net + net"),
    { id: "sorted", type: "sort", inputs: ["second"], sortBy: [{ column: "net" }] },
  ]);
  await editor.select("first");
  await editor.form.getByRole("textbox", { name: "Column name" }).clear();
  await page.keyboard.type("after_fees");
  await editor.press("Update the later nodes");
  await expect(editor.node("sorted")).toContainText("Ready");
  await editor.save();
  const { nodes } = JSON.parse(mullion.read("job.mullion.json"));
  expect(nodes[2].columns[0].expression).toBe("after_fees + after_fees");
  expect(nodes[3].sortBy).toEqual([{ column: "after_fees" }]);
  await editor.press("Undo");
  await expect(editor.node("second")).toContainText("error");
  await expect(editor.form.getByRole("textbox", { name: "Column name" })).toHaveValue("after_fees");
});

test.describe("commands", () => {
  test("the menus, the context menu and the key sheet offer the same command", async ({ editor, page }) => {
    await editor.openWith(PAIR, APART);
    const item = (name) => page.getByRole("menuitem", { name, exact: true });
    await editor.press("Edit");
    await expect(item("Undo")).toBeDisabled();
    await expect(item("Duplicate")).toContainText("Ctrl+D");
    await page.keyboard.press("Escape");

    const { x, y } = await wireMiddle(editor);
    await page.mouse.click(x, y, { button: "right" });
    await item("Delete").click();
    await expectWires(editor);
    await editor.node("sales").click({ button: "right" });
    await item("Duplicate").click();
    await expect(editor.node("sales1")).toBeVisible();

    await page.keyboard.press("?");
    await expect(editor.dialog).toContainText(/Duplicate\s*Ctrl\+D/);
  });

  test("a pipeline with a Join is built and run by keyboard alone", async ({ editor, page, mullion }) => {
    mullion.write("orders.csv", "item,units\npen,2\nink,5\n");
    mullion.write("prices.csv", "item,price\nink,7\npen,3\n");
    const { keyboard } = page;
    const control = (role, name) => editor.form.getByRole(role, { name }).first();
    async function tabTo(target) {
      await target.waitFor();
      for (let presses = 0; presses < 30; presses++) {
        if (await target.evaluate((element) => element === document.activeElement)) break;
        await keyboard.press("Tab");
      }
      await expect(target).toBeFocused();
    }
    async function add(words) {
      await keyboard.press("Control+k");
      await search(page, words);
      await expect(editor.form.locator(":focus")).toBeAttached();
    }

    await editor.open();
    await expect(editor.canvas).toContainText("Start with your data");
    for (const file of ["prices.csv", "orders.csv"]) {
      await add("read");
      await keyboard.type(file);
      await keyboard.press("Enter");
      await editor.expectRowCount(2);
    }
    await add("vlookup");
    await tabTo(control("combobox", /^Right from/));
    await keyboard.press("Enter");
    await expect(page.getByRole("listbox")).toBeVisible();
    await keyboard.press("ArrowDown");
    await keyboard.press("Enter");
    await expectWires(editor, "read2>join1", "read1>join1");
    await expect(page.getByRole("listbox")).toHaveCount(0);
    await tabTo(control("button", "Add pair"));
    await keyboard.press("Enter");
    await editor.expectColumn("price", ["3", "7"]);

    await add("export");
    await keyboard.press("Control+a");
    await keyboard.type("priced.csv");
    await keyboard.press("Control+Enter");
    await expect(editor.dialog).toContainText("Wrote 2 rows to priced.csv");
    expect(mullion.read("priced.csv")).toMatch(/pen,2,3\r?\nink,5,7/);
  });

  test("the start screen lists recent projects and the examples", async ({ editor, mullion }) => {
    mullion.write("reports/march.mullion.json", { nodes: [SALES] });
    await editor.open();
    await expect(editor.canvas.getByRole("region", { name: "Examples" })).toContainText("Running total by region");
    await editor.press("reports/march.mullion.json", editor.canvas);
    await editor.expectRowCount(5);
  });
});
