// From the browser's receiving an event to the end of the frame that shows it.
import assert from "node:assert";
import { chromium } from "@playwright/test";
import { findChromium } from "../../scripts/chromium.js";
import { jobNodes, orders, saveProject } from "./data.js";
import { median, quantile, report, verdict, withServer } from "./measuring.js";

const NODES = 200;

/** One chain, so that an edit at its head changes every node. */
function chain(path) {
  const [read, window] = jobNodes({ path });
  const kinds = [
    (index) => ({ type: "formula", columns: [{ name: `gross${index}`, expression: "amount * 1.2 + quantity" }] }),
    (index) => ({ ...window, aggregations: [{ ...window.aggregations[0], name: `running${index}` }] }),
    () => ({ type: "filter", condition: "quantity > 0 and region <> 'None'" }),
    () => ({
      type: "select",
      columns: ["order_id", "customer", "region", "day", "amount", "quantity"].map((column) => ({ column })),
    }),
  ];
  const nodes = [read];
  while (nodes.length < NODES)
    nodes.push({ ...kinds[(nodes.length - 1) % 4](nodes.length), id: `n${nodes.length}`, inputs: [nodes.at(-1).id] });
  return nodes;
}

function watchPaints() {
  window.paints = [];
  for (const type of ["keydown", "mousemove"])
    addEventListener(
      type,
      ({ timeStamp }) =>
        requestAnimationFrame(() => {
          const { port1, port2 } = new MessageChannel();
          port1.onmessage = () => window.paints.push(performance.now() - timeStamp);
          port2.postMessage(0);
        }),
      true,
    );
}

export async function editor() {
  const project = saveProject(chain(await orders("csv", 1000)));
  await withServer(async (_, address) => {
    const browser = await chromium.launch({ executablePath: findChromium() });
    const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
    await page.addInitScript(watchPaints);
    await page.goto(`${address}&project=${project}`);
    const card = (id) => page.locator(`.react-flow__node[data-id="${id}"]`);
    const settled = () => page.locator('[aria-label="Preview"][aria-busy="false"] .ag-row').first().waitFor();
    let previews = 0;
    page.on("request", (request) => (previews += Number(request.url().endsWith("/preview"))));

    async function measure(label, steps) {
      await page.waitForTimeout(1500);
      await page.evaluate(() => void (window.paints = []));
      await steps();
      await page.waitForTimeout(200);
      const paints = await page.evaluate(() => window.paints);
      assert.ok(paints.length >= 50);
      const slow = quantile(paints, 0.95);
      report(
        `${label}, ${NODES} nodes`,
        `median ${median(paints).toFixed(0)} ms, 95th percentile ${slow.toFixed(0)} ms; ${verdict(slow, 50)}`,
      );
    }

    await card("n1").click();
    await settled();
    await page.getByRole("textbox", { name: "Column name" }).click();
    await page.keyboard.press("End");
    await measure("Keystroke in a column's name", () => page.keyboard.type("x".repeat(60), { delay: 90 }));
    await page.getByRole("textbox", { name: "Formula" }).click();
    await page.keyboard.press("End");
    await measure("Keystroke in a formula, which is wrong at every other one", () =>
      page.keyboard.type("+1".repeat(30), { delay: 90 }),
    );

    await card("n2").click();
    await settled();
    await page.getByRole("textbox", { name: "New column" }).fill("total");
    await page.waitForTimeout(500);
    await settled();
    previews = 0;
    const { x, y } = await card("n2").boundingBox();
    await page.mouse.move(x + 8, y + 8);
    await page.mouse.down();
    await measure("Drag step", async () => {
      for (let step = 1; step <= 80; step++)
        await page.mouse.move(x + 8 + 2 * step, y + 8 + step).then(() => page.waitForTimeout(30));
    });
    await page.mouse.up();
    await page.getByRole("textbox", { name: "Label" }).fill("Renamed");
    for (let step = 0; step < 3; step++) await page.keyboard.press("Control+z");
    await page.waitForTimeout(1000);
    assert.equal(await page.getByRole("textbox", { name: "New column" }).inputValue(), "running2");
    report(
      "Moving a node, renaming it, and undoing to an earlier result",
      `${previews} requests for rows; ${verdict(previews, 0)}`,
    );
    await browser.close();
  });
}
