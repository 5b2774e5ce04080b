// "Find similar values" on 20,000 distinct names, among which variants are planted: its time, and what it finds.
import assert from "node:assert";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { parse } from "csv-parse/sync";
import { runnerImport } from "vite";
import { findChromium } from "../../scripts/chromium.js";
import { FOLDER, saveProject } from "./data.js";
import { beside, median, report, timed, verdict, withServer } from "./measuring.js";

const NAMES = 20_000;
const MAPPED = 5000;

let state;
const random = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
const below = (count) => Math.floor(random() * count);
const pick = (items) => items[below(items.length)];
/** The first are picked far more often, as names are. */
const pickSkewed = (items) => items[Math.floor(items.length ** random()) - 1];
const wordsOf = (text) => text.split(" ");

const ONSETS = wordsOf("b br c ch d f g gr h k l m n p qu r s st t v w z");
const VOWELS = wordsOf("a e i o u a e o ea ou");
const ENDINGS = wordsOf("n r l x ck ton ley ford wick by son mont field");
const TRADES = wordsOf(
  "Logistics Dental Joinery Foods Motors Textiles Holdings Systems Printing Marine Energy Media Plastics Travel Optics Rental",
);
const FORMS = ["Ltd", "Ltd", "Ltd", "Inc", "GmbH", "LLC", "LLP", "SA", "& Sons"];

function invented() {
  const word = Array.from({ length: 1 + below(3) }, () => pick(ONSETS) + pick(VOWELS)).join("") + pick(ENDINGS);
  return word[0].toUpperCase() + word.slice(1);
}

/** Each gives a maker of names. */
const LISTS = {
  companies: () => () => `${invented()} ${pick(TRADES)} ${pick(FORMS)}`,
  "one prefix and suffix": () => () => `Northern Trading Company ${invented()} Ltd`,
  "numbered branches": () => () => `Pennywhistle ${pick(["Store", "Depot", "Outlet"])} ${1 + below(9000)}`,
  people() {
    const [given, family] = [500, 8000].map((length) => Array.from({ length }, invented));
    return () => `${pickSkewed(given)} ${pickSkewed(family)}`;
  },
  // Real, short, and often a letter apart: the hardest case.
  "US towns"() {
    const places = parse(readFileSync(beside("../../node_modules/vega-datasets/data/zipcodes.csv")), { columns: true });
    const towns = [...new Set(places.map(({ city }) => city))];
    return () => pick(towns);
  },
};

/** At any letter, the first and those of short words too. */
const atLetter = (change) => (name) => {
  const { index } = pick([...name.matchAll(/\p{L}/gu)]);
  return name.slice(0, index) + change(name.slice(index));
};
const anyLetter = () => pick("abcdefghijklmnopqrstuvwxyz");
const FORMAT_CHANGES = [
  (name) => pick([name.toUpperCase(), name.toLowerCase()]),
  (name) => name.replace(/[aeou]/, (vowel) => `${vowel}${pick("\u0301\u0308")}`.normalize()),
  (name) => pick([`${name}.`, name.replace(" ", ", "), name.replace(" ", "-")]),
  (name) => pick([`${name} `, name.replace(" ", "  "), name.replace(" ", "")]),
  (name) => name.replace(/^(\S+) (.*)/, "$2, $1"),
];
const SLIPS = [
  atLetter((rest) => rest.slice(1)),
  atLetter((rest) => anyLetter() + rest),
  atLetter((rest) => anyLetter() + rest.slice(1)),
  atLetter((rest) => rest.replace(/^(.)(.)/, "$2$1")),
];

/** A quarter of the spellings are variants. Of those, half have a slip, and a fifth have a second change of any kind. */
function planted(list) {
  state = 20_250_301;
  const nextName = LISTS[list]();
  const spellings = new Map();
  while (spellings.size < 0.75 * NAMES) {
    const value = nextName();
    spellings.set(value, { value, original: value, count: Math.ceil(20 ** random() / 2) });
  }
  const originals = [...spellings.keys()];
  while (spellings.size < NAMES) {
    const original = pick(originals);
    const once = pick(pick([FORMAT_CHANGES, SLIPS]))(original);
    const value = below(5) ? once : pick([...FORMAT_CHANGES, ...SLIPS])(once);
    if (!spellings.has(value)) spellings.set(value, { value, original, count: 1 + below(2) });
  }
  return spellings;
}

function pairsAmong(keys) {
  const seen = new Map();
  return keys.reduce((pairs, key) => pairs + seen.set(key, (seen.get(key) ?? -1) + 1).get(key), 0);
}

const percent = (part, whole) => `${((100 * part) / whole).toFixed(1)}%`;

/** Counted in pairs of spellings. */
export async function reportAccuracy() {
  const { module } = await runnerImport(beside("../../nodes/recode/similar/groups.ts"));
  for (const list of Object.keys(LISTS)) {
    const spellings = planted(list);
    const { seconds, result: groups } = await timed(() => module.similarGroups([...spellings.values()]));
    const originalsOf = (values) => values.map((value) => spellings.get(value).original);
    const proposed = groups.reduce((sum, { length }) => sum + (length * (length - 1)) / 2, 0);
    const right = groups.reduce((sum, group) => sum + pairsAmong(originalsOf(group)), 0);
    const due = pairsAmong(originalsOf([...spellings.keys()]));
    report(
      `Similar values among ${NAMES.toLocaleString("en")} names: ${list}`,
      `${seconds.toFixed(2)} s; precision ${percent(right, proposed)}, recall ${percent(right, due)}; ${verdict(seconds, 3)}`,
    );
  }
}

function watchFrames() {
  window.longestFrame = 0;
  new PerformanceObserver((entries) => {
    for (const { duration } of entries.getEntries()) window.longestFrame = Math.max(window.longestFrame, duration);
  }).observe({ type: "longtask" });
}

/** With a long map already there. */
export async function reportEditor() {
  const spellings = [...planted("companies").values()];
  const lines = spellings.flatMap(({ value, count }) => Array(count).fill(`"${value}",1`));
  writeFileSync(join(FOLDER, "names.csv"), ["name,amount", ...lines].join("\n"));
  const map = spellings.slice(0, MAPPED).map(({ value }) => ({ from: value, to: value.toUpperCase() }));
  const project = saveProject([
    { id: "names", type: "read", path: "names.csv" },
    { id: "recode", type: "recode", inputs: ["names"], column: "name", map },
  ]);
  await withServer(async (_, address) => {
    const browser = await chromium.launch({ executablePath: findChromium() });
    const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
    await page.addInitScript(watchFrames);
    await page.goto(`${address}&project=${project}`);
    await page.locator('.react-flow__node[data-id="recode"]').click();
    const field = page.getByRole("table", { name: "Values" }).getByRole("textbox").first();
    await page.getByRole("button", { name: /^All \d/ }).waitFor();

    /** The longest that the page does not answer; under 50 ms counts as none. */
    async function freezeOf(work) {
      await page.waitForTimeout(1000);
      await page.evaluate(() => void (window.longestFrame = 0));
      await work();
      await page.waitForTimeout(100);
      return Math.round(await page.evaluate(() => window.longestFrame));
    }
    const keys = [];
    for (const key of "abcdefg") keys.push(await freezeOf(() => field.press(key)));
    report(`A key in a map of ${MAPPED.toLocaleString("en")} values`, `the page is busy for ${median(keys)} ms`);

    let seconds;
    const freeze = await freezeOf(async () => {
      ({ seconds } = await timed(async () => {
        await page.getByRole("button", { name: "Find similar values" }).click();
        await page.getByText(/groups among/).waitFor();
      }));
    });
    assert.match(await page.getByText(/groups among/).textContent(), /^\d,\d{3} groups/);
    report(
      "From Find similar values to its groups, in the editor",
      `${seconds.toFixed(2)} s, in which the page is busy for ${freeze} ms at most; ${verdict(seconds, 5)}`,
    );
    await browser.close();
  });
}

export async function similarValues() {
  await reportAccuracy();
  await reportEditor();
}
