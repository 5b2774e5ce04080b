import { expect, SALES } from "./editor.ts";

export const limit = (id, from, count = 2) => ({ id, type: "limit", ...(from && { inputs: [from] }), count });
export const PAIR = [SALES, limit("last", "sales")];
export const APART = { layout: { sales: { x: 0, y: 0 }, last: { x: 480, y: 0 } } };

export const middleOf = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });
export const wireMiddle = async (editor) => middleOf(await editor.edges.first().boundingBox());

export async function drag(page, from, to) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(from.x + 4, from.y + 4);
  await page.mouse.move(to.x, to.y, { steps: 6 });
  await page.mouse.up();
}

export async function search(page, words) {
  await expect(page.getByRole("combobox", { name: "Node to add" })).toBeFocused();
  await page.keyboard.type(words);
  await page.keyboard.press("Enter");
}

/** Each wire as "from>to", in any order. */
export function expectWires(editor, ...wires) {
  const drawn = () =>
    editor.edges.evaluateAll((edges) =>
      edges.map((edge) => edge.ariaLabel.replace(/Connection from (\S+) to (\S+)/, "$1>$2")).sort(),
    );
  return expect.poll(drawn).toEqual(wires.sort());
}

export const boxes = (locator) =>
  locator.evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));

export function expectNoOverlap(editor) {
  const overlap = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  return expect
    .poll(async () => (await boxes(editor.nodes)).filter((a, _, all) => all.some((b) => overlap(a, b))))
    .toEqual([]);
}
