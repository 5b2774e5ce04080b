import iconv from "iconv-lite";
import { expect, test } from "vitest";
import writeExcel from "write-excel-file/node";
import { linesIn, problemsIn, reading, reasonAgainst, zipOf } from "./reading.ts";

test.each([
  ["windows-1251", "Город;Сумма\r\nМосква;10\r\nКазань;20\r\n"],
  ["windows-1250", "Město;Částka\r\nPlzeň;1\r\nČeské Budějovice;2\r\n"],
  ["windows-1252", "BMI;Größe\r\nMüller;1\r\nFrançois;2\r\n"],
  ["windows-1252", `name;v\r\n${"plain;1\r\n".repeat(150_000)}Müller;2\r\nStraße;3\r\n`],
  ["shift_jis", "都市;金額\r\n東京;1\r\n大阪;2\r\n"],
  ["utf-16le", "name;v\r\nZoë;1\r\n"],
  ["utf-16be", "name;v\r\nAnn;1\r\n"],
  ["utf-8", "BMI;v\r\né\uFFFD;1\r\n"],
])("%s is detected: case %#", async (encoding, text) => {
  const lines = text.trim().replaceAll(";", " ").split("\r\n");
  const bytes = iconv.encode(text, encoding);
  const last = await linesIn({ "in.csv": bytes }, "in.csv", {
    range: lines.length > 9 ? `${lines.length - 1}:${lines.length}` : undefined,
  });
  expect(last.slice(-2)).toEqual(lines.slice(-2));
});

const latin = (text) => Buffer.from(text, "latin1");
const mixed = Buffer.concat([Buffer.from("a\nKöln\nGrüße\n"), latin("M\xfcller\n")]);

test.each([
  [latin("k,v\nGr\xf6\xdfe,1\n"), {}, /^warning encoding: "in.csv" is read as Windows-125\d, which gives "Größe"/],
  [latin("a\r\nb\r\n\xe4\r\n"), { encoding: "utf-8" }, /line 3 has bytes that are not utf-8 text/],
  [latin("a\n\x81\n"), { encoding: "windows-1252" }, /line 2 has bytes that are not windows-1252 text/],
  [
    Buffer.concat([Buffer.from(`a\n${"José\n".repeat(9000)}`), latin("Jos\xe9\n")]),
    {},
    /line 9002 has bytes that are not UTF-8/,
  ],
  [
    latin("name,v\nH\xe9l\xe8ne,1\nAndr\xe9,2\n"),
    {},
    /^encoding: .* "Windows-1252" \(it has "Hélène"\) or "Windows-1250" \(it has "Hélčne"\)/,
  ],
  [mixed, {}, /^warning encoding: .* which gives "K..ln"/],
  [mixed, { encoding: "utf-8" }, /line 4 has bytes that are not utf-8/],
  ["a\n", { encoding: "runes" }, /"runes" is no `encoding`/],
])("an encoding gives a problem: case %#", async (bytes, settings, problem) => {
  expect(await problemsIn("in.csv", bytes, settings)).toEqual([expect.stringMatching(problem)]);
});

test("a zip that holds one table is read, in that table's format", async () => {
  const workbook = await writeExcel([["v"], [1]]).toBuffer();
  for (const files of [
    { "a.csv": "v\n1\n", "README.md": "x", "__MACOSX/._a.csv": "x" },
    { "d/a.json": '[{"v":1}]' },
    { "a.xlsx": workbook },
  ])
    expect(await reading("in.zip", await zipOf(files))).toEqual({ columns: ["v integer"], rows: [["1"]] });
});

test("other archives are refused for what they are", async () => {
  expect(await reasonAgainst("in.zip", await zipOf({ "a.csv": "v", "b.csv": "v" }))).toMatch(
    /of 2 tables, such as "a.csv" and "b.csv"/,
  );
  expect(await reasonAgainst("in.csv", await writeExcel([["v"]]).toBuffer())).toMatch(
    /a workbook .* set `format` to `xlsx`/,
  );
});

test("text that is named .xls is refused with the way to read it", async () => {
  expect(await problemsIn("in.xls", "a\tb\n1\t2\n")).toEqual([expect.stringContaining("set `format`")]);
  expect((await reading("in.xls", "a\tb\n1\t2\n", { format: "tsv" })).rows).toEqual([["1", "2"]]);
});
