import AxeBuilder from "@axe-core/playwright";
import { expect, SALES, test } from "./support/editor.ts";

const NODES = [
  SALES,
  { id: "read", type: "read", path: "targets-*.csv" },
  {
    id: "window",
    type: "window",
    inputs: ["sales"],
    partitionBy: ["region"],
    sortBy: [{ column: "day", direction: "asc" }],
    aggregations: [{ name: "total", function: "sum", column: "amount", frame: { unit: "rows", from: -6, to: 0 } }],
  },
  { id: "join", type: "join", inputs: ["sales", "read"], on: [{ left: "region", right: "region" }] },
  { id: "formula", type: "formula", inputs: ["sales"], columns: [{ name: "x", expression: "round(amont / 2) + 1" }] },
  { id: "filter", type: "filter", inputs: ["sales"], condition: "amount > 100" },
];

/** Soft, so that one run lists what is wrong on every screen. */
async function expectAccessible(page, screen, within = "body") {
  // Colours are measured, so nothing may be half faded in.
  await page.waitForFunction(() => document.getAnimations().every(({ playState }) => playState !== "running"));
  // With no frames to look into, axe needs no second page.
  const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
  const { violations } = await axe.include(within).analyze();
  const found = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`));
  expect.soft(found, screen).toEqual([]);
}

for (const theme of ["Light", "Dark"])
  test(`axe finds nothing serious in the ${theme.toLowerCase()} theme`, async ({ editor, mullion, page }) => {
    async function expectPopup(role, screen) {
      await expect(page.getByRole(role)).toBeVisible();
      await expectAccessible(page, screen, `[role="${role}"]`);
      await page.keyboard.press("Escape");
      await expect(page.getByRole(role)).toHaveCount(0);
    }

    mullion.write("targets-1.csv", "Targets\n\nregion,target\nNorth,300\nSouth,100\n");
    mullion.write("targets-2.csv", "region,target,note\nEast,200,new\n");
    await editor.open();
    await editor.press("View");
    await page.getByRole("menu").getByText(`${theme} theme`).click();
    await expect(page.locator("html")).toHaveCSS("color-scheme", theme.toLowerCase());
    await expectAccessible(page, "start screen");

    await editor.openWith(NODES);
    await editor.select("window");
    await editor.press("Window order");
    await editor.expectColumn("total", ["120", "320"]);
    await editor.cell(5, "total").click();
    await expect(editor.form.getByRole("region", { name: "Hints" })).toBeVisible();
    await expect(editor.rows.locator(".is-source").first()).toBeVisible();
    await expectAccessible(page, "window, explained");

    await editor.press("Trace");
    await editor.press("80", editor.trace);
    await expect(editor.trace.getByRole("button", { name: "Where did this row go?" })).toBeVisible();
    await expectAccessible(page, "trace");
    await editor.press("Close the trace");
    await editor.press("Menu for amount");
    await expectPopup("menu", "column menu");

    for (const [name, content] of Object.entries({
      Profile: "dl",
      Chart: "figure svg",
      SQL: "pre",
      Problems: ".MuiAlert-root",
    })) {
      await editor.rows.getByRole("tab", { name }).click();
      await expect(editor.rows.locator(content).first()).toBeVisible();
      await expectAccessible(page, name, '[aria-label="Preview"]');
    }

    for (const id of ["read", "join", "formula", "filter"]) {
      await editor.select(id);
      await expect(editor.form).toContainText(`· ${id}`);
      await expectAccessible(page, id, '[aria-label="Settings"]');
    }

    await editor.select("read");
    for (const name of ["Pick rows…", "Browse…"]) {
      await editor.press(name);
      await expectPopup("dialog", name);
    }

    await editor.press("View");
    await expectPopup("menu", "View menu");
    for (const [screen, keys] of Object.entries({
      search: "ControlOrMeta+k",
      open: "ControlOrMeta+o",
      "save as": "ControlOrMeta+Shift+s",
      keys: "?",
    })) {
      await editor.node("filter").press(keys);
      await expectPopup("dialog", screen);
    }
  });
