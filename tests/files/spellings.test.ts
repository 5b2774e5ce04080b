import { expect, test } from "vitest";
import { columnsOf, problemsOf } from "../support/engine.ts";
import { folderWith } from "../support/folders.ts";
import { read } from "../support/projects.ts";
import { problemsIn, reading } from "./reading.ts";

const fileOf = (values) => `k,x\n${values.map((value) => `a,"${value}"\n`).join("")}`;
const declared = (type, format?) => ({ columns: [{ name: "x", type, format }] });
const MARCH = "2025-03-01";

test.each([
  ["decimal(2)", ["$1,200.50", "($300.00)", "-$5", " 7 "], ["1200.50", "-300.00", "-5.00", "7.00"]],
  ["decimal(2)", ["1.234", "1.234,50 €", "-2,5"], ["1234.00", "1234.50", "-2.50"]],
  ["decimal(1)", ["1 234,5", "1\u00a0000"], ["1234.5", "1000.0"]],
  ["decimal(3)", ["12%", "7.5 %"], ["0.120", "0.075"]],
  ["decimal(3)", ["1.234"], ["1.234"]],
  ["integer", ["1,234", "12,34,567", "1'000", "(300)", "5-", "+5"], ["1234", "1234567", "1000", "-300", "-5", "5"]],
  ["integer", ["NA", "N/A", "#N/A", "NULL", "-", "1"], [null, null, null, null, null, "1"]],
  ["date", ["NA", MARCH], [null, MARCH]],
  ["date", ["01/02/25", "31/12/68", "1/1/69"], ["2025-02-01", "2068-12-31", "1969-01-01"]],
  ["date", ["1/2/2025", "1/13/2025"], ["2025-01-02", "2025-01-13"]],
  ["date", ["01.01.2025"], ["2025-01-01"]],
  ["date", ["2025/3/1", "01-MAR-25", "March 1st, 2025", "Sat, 1 Mar 2025", "2025-Mar-01"], Array(5).fill(MARCH)],
  ["date", ["1 Sept 2025"], ["2025-09-01"]],
  ["timestamp", ["3/13/2025 1:05 PM", "2025-03-01 08:30:00 +0100"], ["2025-03-13T13:05:00", `${MARCH}T07:30:00`]],
  ["text", ["$1", "€2"]],
  ["text", ["1.5", "1,5"]],
  ["text", ["1", "007"]],
  ["text", ["1", "na"]],
  ["text", ["NA", "ZA", " padded "]],
  ["text", ["true", "NA"]],
  ["text", ["13/01/2025", "01/13/2025"]],
  ["integer", ["1,234"], ["1234"], { decimalMark: "." }],
  ["decimal(3)", ["1,234"], ["1.234"], { decimalMark: "," }],
  ["date", ["03/01/2025"], [MARCH], { dateOrder: "mdy" }],
  ["date", ["01/03/2025"], [MARCH], { dateOrder: "dmy" }],
  ["integer", ["-999", " ?", "1"], [null, null, "1"], { nullValues: ["-999", "?"] }],
  ["text", ["NA", "ZA"], [null, "ZA"], { nullValues: ["NA"] }],
  ["text", ["1", "NA"], ["1", "NA"], declared("text")],
  ["integer", ["007", "1.0"], ["7", "1"], declared("integer")],
  [
    "decimal(12)",
    ["1", "123456789", "0.123456789012"],
    ["1.000000000000", "123456789.000000000000", "0.123456789012"],
    declared("decimal"),
  ],
  ["boolean", ["yes", "0"], ["true", "false"], declared("boolean")],
  ["date", ["20250301"], [MARCH], declared("date")],
  ["date", ["2025-03"], [MARCH], declared("date", "%Y-%m")],
  ["timestamp", ["2025-03-01 08h"], [`${MARCH}T08:00:00`], declared(undefined, "%Y-%m-%d %Hh")],
])("%s from %j, in the sample and past it", async (type, values, cells = values, settings = {}) => {
  for (const count of [0, 600]) {
    const { columns, rows } = await reading("in.csv", fileOf([...Array(count).fill(values[0]), ...values]), settings);
    expect([columns[1], rows.slice(count).map((row) => row[1])]).toEqual([`x ${type}`, cells]);
  }
});

test.each([
  [["03/04/2025"], {}, /^dateOrder: .* "x" .* "dmy" \(03\/04\/2025 is 3 April 2025\) or "mdy" .* 4 March 2025/],
  [["1,234", "5"], {}, /^decimalMark: .* "x" .* "\." \(1,234 is 1234\) or "," \(1,234 is 1.234\)/],
  [["1", "NA"], {}, /^warning nullValues: In "x", "NA" is read as null/],
  [["1e3", "9007199254740993"], {}, /^warning columns: "x" is read as a number, which keeps about 16 digits/],
  [["1", "1.5"], declared("integer"), /^columns.0: In "x", "1.5" on line 3 is not an integer/],
  [["2025-03-01 08:30"], declared("date"), /^columns.0: .* on line 2 is not a date/],
  [["01/02/25"], declared("date", "%d/%m/%Y"), /on line 2 is not a date written as %d\/%m\/%Y/],
  [["1"], declared("integer", "%Y"), /^columns.0.format: "integer" takes no format/],
])("%j with %j gives a problem", async (values, settings, problem) => {
  expect(await problemsIn("in.csv", fileOf(values), settings)).toEqual([expect.stringMatching(problem)]);
});

test.each(["k;x\na;1.234\n", 'k,x\n"1,5",1.234\n'])("1.234 is in doubt in %j", async (text) => {
  expect(await problemsIn("in.csv", text)).toEqual([expect.stringMatching(/^decimalMark: .* "x" .*1.234 is 1234/)]);
});

test.each([3, 600])("summing %d numbers and a word shows the word and its line", async (count) => {
  const folder = folderWith({ "in.csv": `k,x\n"two\nlines",1\n\n${"a,1\n".repeat(count)}a,pending\n` });
  const sum = { type: "window", aggregations: [{ name: "total", function: "sum", column: "x" }] };
  const problems = await problemsOf([read("in.csv"), sum], { folder });
  expect(problems.find((each) => each.startsWith("aggregations.0.column"))).toContain(`"pending" on line ${count + 5}`);
});

test("a long number with a plus sign is a number beside a negative one, and otherwise a phone number", async () => {
  const typeOf = async (text) => columnsOf([read("in.csv")], { folder: folderWith({ "in.csv": text }) });
  expect(await typeOf("x\n+12000000\n-350000\n")).toEqual(["x integer"]);
  expect(await typeOf("x\n+4922112345\n+4930123456\n")).toEqual(["x text"]);
});
