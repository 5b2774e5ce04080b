// Each row of these files holds its own file and line as data, and its place must say the same.
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { book, placing, zipOf } from "../files/reading.ts";
import { rowsOf } from "../support/engine.ts";
import { folderWith } from "../support/folders.ts";
import { SCALE, seed } from "./agreement.ts";

const often = (usual, ...others) => fc.oneof({ weight: 3, arbitrary: fc.constant(usual) }, fc.constantFrom(...others));

/** In these, a comma stands for the separator, and \n for the file's line end. */
const CELLS = [
  ...["a", "", "Zoë", '"x,y"', '"two\nlines"', '"a\n\nb\n"', '"say ""hi""\n"""', '5" nail', '""', '"\n"'],
  ...[' "x"', ' "x,\n"', '"x" ', '  "x"', 'x "y"', '"a\r\nb\rc"', '",""\n,"', '="007"', "\\"],
];
const NO_ROWS = ["", "", ",,", " , ,\u00a0", '"","",""', '" ","\n",""', "---,---,---"];
/** These make DuckDB refuse the file, so that it is read row by row. */
const IRREGULAR = [{ text: " " }, { text: "=====" }, { first: "a", isShort: true }, { first: '"x" "y"', last: "a" }];

const cell = fc.constantFrom(...CELLS);
const entry = fc.oneof(
  { weight: 20, arbitrary: fc.record({ first: cell, last: cell, isBad: often(false, false, true) }) },
  { weight: 8, arbitrary: fc.record({ text: fc.constantFrom(...NO_ROWS) }) },
  fc.constantFrom(...IRREGULAR),
);

const texts = fc.record({
  above: often([], ["Report"], ["", "Report", ""], ['"Two\nlines"'], ['The 5" nails']),
  namesSeparator: often(false, true),
  entries: fc.array(entry, { maxLength: 8, size: "max" }),
  end: fc.constantFrom("\n", "\r\n", "\r"),
  isEnded: fc.boolean(),
  packing: often("plain", "gzip", "zip"),
});

const reads = (most) =>
  fc
    .record({
      files: fc.array(texts, { minLength: 1, maxLength: most }),
      delimiter: often(",", ";", "\t", "§"),
      encoding: often("utf-8", "utf-8 with a mark", "utf-16le with a mark", "windows-1252"),
      headerRows: often(1, 0, 2),
      skipFooter: often(0, 1),
      way: often("usual", "reject", "reject", "range"),
    })
    // Among several files, a last row that looks like data is kept.
    .filter(({ files, skipFooter }) => files.length === 1 || !skipFooter);

/** The text, and what each good and each bad row holds in its middle cell. */
function written(name, file, { delimiter, headerRows, skipFooter, way }, { above, fillerRows }) {
  let [text, line] = ["", 1];
  const held = { good: [], bad: [] };
  function add(row) {
    const own = row.replaceAll(",", delimiter).replace(/(?<!\r)\n/g, file.end);
    text += own + file.end;
    line += own.split(/\r\n?|\n/).length;
  }
  function addRow({ first, last, isBad, isShort }) {
    const isRejected = isBad && way === "reject";
    held[isRejected ? "bad" : "good"].push(`${name}@${line}`);
    add([first, `${name}@${line}`, ...(isShort ? [] : [last]), ...(isRejected ? ["extra"] : [])].join());
  }
  for (const row of [...above, ...["a,at,b", "x,y,z"].slice(0, headerRows)]) add(row);
  addRow({ first: "a", last: "b" });
  // Enough kinds of row for the pieces in which a file is scanned to end anywhere in one.
  for (let index = 0; index < fillerRows; index++)
    addRow({ first: `"${"x\n".repeat(index % 40)}${"y".repeat(200)}"`, last: "b" });
  for (const each of file.entries)
    if ("text" in each) add(each.text);
    else addRow(each);
  if (skipFooter) add("Printed today,,");
  return { ...held, text: file.isEnded ? text : text.slice(0, -file.end.length) };
}

async function bytesOf(text, encoding, packing) {
  const [name, mark] = encoding.split(" ");
  const bytes = iconv.encode(text, name, { addBOM: !!mark });
  return packing === "zip" ? zipOf({ "t.csv": bytes }) : packing === "gzip" ? gzipSync(bytes) : bytes;
}

const shown = ({ file, sheet, line }) => `${file}${sheet ? `/${sheet}` : ""}@${line}`;

/** Asks for the first row alone, and then for all from the last, as pages of a trace might. */
async function expectPlaces(placesOf, held, port) {
  const rows = held.map((_, index) => index + 1);
  for (const wanted of [rows.slice(0, 1), rows.toReversed(), rows.slice(2, 4)])
    expect((await placesOf(wanted, port)).map(shown)).toEqual(wanted.map((row) => held[row - 1]));
}

test.each([
  ["small text files", reads(3), 0, 50],
  ["a large text file", reads(1), 2500, 6],
])("the rows of %s are placed on their own lines", async (_, arbitrary, fillerRows, runs) => {
  let scanned = 0;
  const property = fc.asyncProperty(arbitrary, async (read) => {
    const { files, delimiter, encoding, headerRows, skipFooter, way } = read;
    const above = [...(files[0].namesSeparator ? ["sep=,"] : []), ...(headerRows ? files[0].above : [])];
    const [contents, good, bad] = [{}, [], []];
    for (const [index, file] of files.entries()) {
      const name = `in/${index}.csv`;
      const made = written(name, file, read, { above, fillerRows });
      contents[name] = await bytesOf(made.text, encoding, file.packing);
      good.push(...made.good);
      bad.push(...made.bad);
    }
    const folder = folderWith(contents);
    const { nodes, node, placesOf } = await placing(folder, "in/*.csv", {
      ...{ delimiter, skipFooter, encoding: encoding.split(" ")[0] },
      ...(headerRows ? { headerRow: above.length + 1, headerRows } : { headerRow: 0 }),
      ...{ reject: { badRows: "reject" }, range: { range: "1:1048576" } }[way],
    });
    expect((await rowsOf(nodes, { folder })).map(([, at]) => at)).toEqual(good);
    await expectPlaces(placesOf, good);
    await expectPlaces(placesOf, bad, 1);
    scanned += Number(!!node.description.loaded.query);
  });
  await fc.assert(property, { seed: seed(), numRuns: Math.ceil(runs * SCALE) });
  expect(scanned).toBeGreaterThan(0);
});

test("the rows of workbooks are placed on their own sheets and rows", async () => {
  const sheet = fc.record({
    margin: fc.nat(2),
    kinds: fc.array(often("good", "blank", "bad", "rule"), { maxLength: 8, size: "max" }),
  });
  const books = fc.array(fc.array(sheet, { minLength: 1, maxLength: 3 }), { minLength: 1, maxLength: 2 });
  const property = fc.asyncProperty(books, async (workbooks) => {
    const [contents, held] = [{}, { good: [], bad: [] }];
    for (const [index, sheets] of workbooks.entries()) {
      const name = `${index}.xlsx`;
      const data = sheets.map(({ margin, kinds }, number) => {
        const rows = [...Array(margin).fill([null]), ["at", "v"]];
        for (const kind of ["good", ...kinds]) {
          const at = `${name}/S${number}@${rows.length + 1}`;
          held[kind]?.push(at);
          rows.push({ good: [at, 1], bad: [at, "many"], blank: [null], rule: ["-----"] }[kind]);
        }
        return [`S${number}`, rows];
      });
      contents[name] = await book(Object.fromEntries(data));
    }
    const folder = folderWith(contents);
    const settings = { sheet: "*", skipFooter: 0, badRows: "reject", columns: [{ name: "v", type: "integer" }] };
    const { nodes, placesOf } = await placing(folder, "*.xlsx", settings);
    expect((await rowsOf(nodes, { folder })).map(([at]) => at)).toEqual(held.good);
    await expectPlaces(placesOf, held.good);
    await expectPlaces(placesOf, held.bad, 1);
  });
  await fc.assert(property, { seed: seed(), numRuns: Math.ceil(12 * SCALE) });
});
