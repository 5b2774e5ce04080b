import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { parse } from "csv-parse/sync";
import iconv from "iconv-lite";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { contentsOf, reading } from "./reading.ts";

const EXAMPLES = fileURLToPath(new URL("../../examples", import.meta.url));

function saved(rows, separator = ",", end = "\n", quotesAll = false) {
  const cell = (text) =>
    quotesAll || /["\n]/.test(text) || text.includes(separator) ? `"${text.replaceAll('"', '""')}"` : text;
  return rows.map((row) => row.map(cell).join(separator) + end).join("");
}

const respelled = (rows, ...changes) =>
  rows.map((row) => row.map((cell) => changes.reduce((text, [from, to]) => text.replace(from, to), cell)));
const dates = (to) => [/^(\d{4})-(\d\d)-(\d\d)T?/, (day, ...parts) => to(...parts) + (day.endsWith("T") ? " " : "")];
const numbers = (locale, dress = (text) => text) => [
  /^-?\d+\.(\d+)$/,
  (text, places) => dress(Number(text).toLocaleString(locale, { minimumFractionDigits: places.length })),
];

/** Each gives the file, and the settings that answer what it leaves open. */
const WAYS = {
  "with a byte-order mark and CRLF": (rows) => [`\uFEFF${saved(rows, ",", "\r\n")}`],
  "with CR and every cell quoted": (rows) => [saved(rows, ",", "\r", true)],
  "as Unicode text": (rows) => [iconv.encode(saved(rows, "\t", "\r\n"), "utf16le", { addBOM: true })],
  "with bars, gzipped": (rows) => [gzipSync(saved(rows, "|"))],
  "with a title and empty rows": ([header, ...rows]) => {
    const empty = header.map(() => "");
    return [saved([empty.with(0, "Report"), empty, header.map((name) => ` ${name} `), ...rows, empty, []])];
  },
  "by a German spreadsheet": (rows) => [
    iconv.encode(
      saved(
        respelled(
          rows,
          numbers("de"),
          dates((y, m, d) => `${d}.${m}.${y}`),
        ),
        ";",
        "\r\n",
      ),
      "win1252",
    ),
    { dateOrder: "dmy" },
  ],
  "by an American spreadsheet": (rows) => [
    saved(
      respelled(
        rows,
        numbers("en", (text) => `$${text}`),
        dates((y, m, d) => `${+m}/${+d}/${y.slice(2)}`),
      ),
    ),
    { dateOrder: "mdy" },
  ],
};

test.each(globSync("*/*.csv", { cwd: EXAMPLES }))("%s gives the same table however it is saved", async (path) => {
  const clean = await contentsOf(EXAMPLES, path);
  const rows = parse(readFileSync(`${EXAMPLES}/${path}`));
  for (const [way, save] of Object.entries(WAYS)) expect(await reading("in.csv", ...save(rows)), way).toEqual(clean);
});
