import { search } from "./support/canvas.ts";
import { expect, SALES, test } from "./support/editor.ts";

test("search adds a node that is already set, from the palette or on the canvas", async ({ editor, page }) => {
  await editor.openWith([SALES]);
  await page.getByRole("searchbox", { name: "Search nodes" }).fill("month to date");
  await editor.add("Month to date");
  await editor.expectColumn("mtd_amount", ["200", "200", "400", "440", "400"]);

  await editor.select("sales");
  await page.keyboard.press("ControlOrMeta+k");
  await search(page, "multi-row");
  await editor.expectColumn("balance", ["120", "200", "400", "440", "400"]);
});

test("a recipe that is dropped on its own takes its columns when it is wired", async ({ editor, page }) => {
  await editor.openWith([SALES]);
  await page.getByRole("searchbox", { name: "Search nodes" }).fill("smoothing");
  await editor.inPalette("Exponential average").dragTo(editor.canvas, { targetPosition: { x: 620, y: 80 } });
  await editor.connect("sales", "window1");
  await editor.expectColumn("ema_amount", [/^120/, /^112\.7/]);
});

test.describe(() => {
  test.use({ viewport: { width: 1024, height: 650 } });

  test("the palette shows every node without scrolling", async ({ editor, page }) => {
    await editor.openWith([SALES]);
    await expect(page.getByRole("navigation").getByRole("button").last()).toBeInViewport({ ratio: 1 });
    const heights = await page
      .getByRole("navigation")
      .getByRole("button")
      .evaluateAll((buttons) => buttons.map(({ offsetHeight }) => offsetHeight));
    expect(new Set(heights).size, "no name wraps").toBe(1);
  });

  test("the arrows move down and across the palette's two columns", async ({ editor, page }) => {
    await editor.openWith([SALES]);
    await editor.inPalette("Window").focus();
    for (const [key, title] of [
      ["ArrowRight", "Shift"],
      ["ArrowUp", "Table"],
      ["ArrowUp", "Read"],
      ["ArrowDown", "Table"],
      ["ArrowLeft", "Read Table"],
    ]) {
      await page.keyboard.press(key);
      await expect(editor.inPalette(title)).toBeFocused();
    }
  });
});
