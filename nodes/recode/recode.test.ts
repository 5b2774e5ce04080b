import { LosslessNumber } from "lossless-json";
import { describe, expect, test } from "vitest";
import { columnsOf, lastColumnOf, linesOf, probeOf, problemsOf, statesOf } from "../../tests/support/engine.ts";
import { column, descriptionsOf, emptied, listing, table } from "../../tests/support/projects.ts";
import { LONGEST_CASE } from "./value-map.ts";

const recode = (settings) => ({ type: "recode", column: "x", ...settings });
const mapOf = (...pairs) => pairs.map(([from, to]) => ({ from, to }));
const bandsOf = (...bounds) => bounds.map((upTo, index) => ({ upTo, to: "abcdef"[index] }));
const exact = (digits) => new LosslessNumber(digits);

describe.each([
  ["short", 0],
  ["long", LONGEST_CASE],
])("a %s map", (_, count) => {
  const padding = (valueOf) => Array.from({ length: count }, (_, index) => ({ from: valueOf(index + 10), to: "?" }));
  const map = [...mapOf(["a", "A"], ["it's", "Ünï'"], ["", "empty"], ["n/a", null], [7, 8]), ...padding(String)];
  const words = column("text", ["it's", "a", null, "A", "a ", "", "n/a", "7", "a"]);

  test("matches whole values exactly, and keeps the rest and the order", async () => {
    expect(await lastColumnOf([words, recode({ map })])).toEqual([
      "Ünï'",
      "A",
      null,
      "A",
      "a ",
      "empty",
      null,
      "8",
      "A",
    ]);
  });

  test("gives the rest `otherwise`, but not a null", async () => {
    const values = await lastColumnOf([words, recode({ map, otherwise: "z" })]);
    expect(values).toEqual(["Ünï'", "A", null, "z", "z", "empty", null, "8", "A"]);
  });

  test("takes long integers by every digit, and keeps columns named like its own", async () => {
    const ids = table({ _from: "text", x: "integer", _TO: "text" }, [
      ["p", exact("9007199254740993"), "q"],
      ["r", exact("9007199254740992"), "s"],
    ]);
    const node = recode({ map: [...mapOf([exact("9007199254740993"), "odd"]), ...padding(Number)] });
    expect(await linesOf([ids, node])).toEqual(["_from x _TO", "p odd q", "r 9007199254740992 s"]);
  });
});

test("a map of thousands of values runs, whatever their characters", async () => {
  const odd = 'a"b\\c\n😀';
  const map = Array.from({ length: 3000 }, (_, index) => ({ from: `Customer ${index}`, to: `G${index % 7}` }));
  const names = column("text", ["Customer 2999", "x", null, odd]);
  const node = recode({ map: [...map, { from: odd, to: `${odd}'` }] });
  expect(await lastColumnOf([names, node])).toEqual(["G3", "x", null, `${odd}'`]);
});

test.each([
  ["decimal", (index) => `${index}.50`],
  ["date", (index) => `${2000 + index}-03-01`],
  ["timestamp", (index) => `${2000 + index}-03-01T08:00:00.000001`],
  ["duration", (index) => `${index}:00:01`],
])("a long map takes a %s", async (type, valueOf) => {
  const map = Array.from({ length: LONGEST_CASE + 1 }, (_, index) => ({ from: valueOf(index), to: `v${index}` }));
  const values = column(type, [valueOf(7), valueOf(99)]);
  expect(await lastColumnOf([values, recode({ map, otherwise: "z" })])).toEqual(["v7", "z"]);
});

test.each([
  ["decimal", ["1.50", "2.00"], 1.5, "2.00"],
  ["boolean", [true, false], true, "false"],
  ["date", ["2025-03-01", "2025-03-02"], "2025-03-01", "2025-03-02"],
  ["timestamp", ["2025-03-01T08:00:00.5", "2025-03-01T08:00:00"], "2025-03-01 08:00:00.500", "2025-03-01T08:00:00"],
  ["duration", ["01:30:00", "-00:00:01"], "1:30", "-00:00:01"],
])("a %s is matched by value, and otherwise stays as it is written", async (type, values, from, written) => {
  expect(await lastColumnOf([column(type, values), recode({ map: mapOf([from, "hit"]) })])).toEqual(["hit", written]);
});

test("a float that nothing matches stays as it is written", async () => {
  const node = recode({ bands: bandsOf(0.1) });
  expect(await lastColumnOf([column("number", [0.1, 0.25, 3, 1e21]), node])).toEqual(["a", "0.25", "3", "1e+21"]);
});

test("a map is applied once, so two values can swap", async () => {
  const node = recode({ map: mapOf(["a", "b"], ["b", "a"]), otherwise: null });
  expect(await lastColumnOf([column("text", ["a", "b", "c"]), node])).toEqual(["b", "a", null]);
});

test.each([
  ["integer", [-1, 0, 1, 30, 31, null], [0, 30], "a a b b z -"],
  ["integer", [-3, -2, 2, 3], [-2.5, 2.5, 1e30], "a b b c"],
  ["integer", [exact("9007199254740992"), exact("9007199254740993")], [exact("9007199254740992")], "a z"],
  ["decimal", ["0.30", "0.31", "9.99", "10.00"], [0.3, 9.995, 9.999], "a b b z"],
  ["number", [0.3, 0.30000000000000004, -1e300], [0.3], "a z a"],
  ["date", ["2025-01-31", "2025-02-01"], ["2025-01-31"], "a z"],
  ["timestamp", ["2025-01-31T12:00:00", "2025-01-31T12:00:00.000001"], ["2025-01-31T12:00"], "a z"],
  ["timestamp", ["2025-01-31T23:59:59.999999", "2025-02-01T00:00:00"], ["2025-01-31T12:00", "2025-01-31"], "b z"],
  ["duration", ["-00:00:01", "09:00:00", "100:00:00", "100:00:01"], ["0:00", "9:00", "100:00"], "a b c z"],
])("bands of %s include their ends: %j", async (type, values, bounds, expected) => {
  const labels = await lastColumnOf([column(type, values), recode({ bands: bandsOf(...bounds), otherwise: "z" })]);
  expect(labels.map((label) => label ?? "-").join(" ")).toBe(expected);
});

test("each of many bands is found", async () => {
  const bands = Array.from({ length: 70 }, (_, index) => ({ upTo: 2 * index, to: `to ${2 * index}` }));
  const values = Array.from({ length: 139 }, (_, index) => index);
  expect(await lastColumnOf([column("integer", [...values, 139, null]), recode({ bands })])).toEqual([
    ...values.map((value) => `to ${value + (value % 2)}`),
    "139",
    null,
  ]);
});

test("the text replaces the column in place, or is added at the end", async () => {
  const rows = emptied(table({ x: "integer", y: "date" }));
  const columnsWith = (name) => columnsOf([rows, recode({ name, bands: bandsOf(1) })]);
  expect(await columnsWith(undefined)).toEqual(["x text", "y date"]);
  expect(await columnsWith("x")).toEqual(["x text", "y date"]);
  expect(await columnsWith("band")).toEqual(["x integer", "y date", "band text"]);
});

test.each([
  ["integer", { bands: bandsOf(30, 0) }, "bands.1.upTo: Bands must ascend, but 0 follows 30."],
  ["decimal", { bands: bandsOf(1, exact("1.0")) }, "bands.1.upTo: Bands must ascend, but 1.0 follows 1."],
  ["duration", { bands: bandsOf("10:00", "9:00") }, 'bands.1.upTo: Bands must ascend, but "9:00" follows "10:00".'],
  ["date", { bands: bandsOf(30) }, 'bands.0.upTo: 30 cannot end a band of "x"; that needs a date like 2025-03-01.'],
  ["integer", { bands: [{ to: "a" }] }, "bands.0.upTo: Enter the greatest value of this band."],
  ["integer", { bands: [{ upTo: 1 }] }, "bands.0.to: Enter the new value."],
  ["integer", { bands: [] }, "bands: Add at least one band."],
  ["text", { bands: bandsOf("m") }, 'column: "x" is text, but this needs numbers, dates, timestamps or durations.'],
  ["text", { map: mapOf(["a", "b"], ["a", "c"]) }, 'map.1.from: "a" is listed twice; give it one new value.'],
  ["integer", { map: mapOf([0, "b"], ["-0.0", "c"]) }, 'map.1.from: "-0.0" is listed twice; give it one new value.'],
  [
    "timestamp",
    { map: mapOf(["2025-03-01", "b"], ["2025-03-01T00:00:00.00", "c"]) },
    'map.1.from: "2025-03-01T00:00:00.00" is listed twice; give it one new value.',
  ],
  ["integer", { map: mapOf(["n/a", "b"]) }, 'map.0.from: "n/a" cannot be a value of "x", which holds an integer.'],
  [
    "text",
    { map: mapOf([null, "b"]) },
    "map.0.from: Null always stays null here; replace it with coalesce in a Formula.",
  ],
  ["text", { map: [{ from: "a" }] }, "map.0.to: Enter the new value."],
  ["text", {}, "map: Give the new values, in `map` or `bands`."],
  [
    "integer",
    { map: mapOf([1, "a"]), bands: bandsOf(1) },
    "bands: Give `map` or `bands`, not both; a second Recode can do the other.",
  ],
  ["text", { map: [], name: "X" }, 'name: "X" clashes with the input column "x"; choose another name.'],
  ["text", { map: [], name: "y" }, 'name: "y" clashes with the input column "y"; choose another name.'],
])("problems of %s: %j", async (type, settings, problem) => {
  const rows = table({ x: type, y: "text" });
  expect(await problemsOf([rows, recode(settings)])).toEqual([problem]);
});

test("a list is refused, and a node without settings is not set", async () => {
  const words = column("text", ["a"]);
  expect(await problemsOf([words, listing("x"), recode({ column: "all", map: [] })])).toEqual([
    'column: "all" is a list, but this needs single values.',
  ]);
  expect((await statesOf([words, { type: "recode" }])).recode1).toBe("unset");
});

test("a long map that no longer fits its column gives only its first errors", async () => {
  const map = Array.from({ length: 500 }, (_, index) => ({ from: `C${index}`, to: "c" }));
  expect(await problemsOf([column("integer", []), recode({ map })])).toHaveLength(20);
});

test("the form is given each value's count, the commonest first", async () => {
  const nodes = [column("text", ["b", "c", null, "a", "c", null, null]), recode()];
  expect((await probeOf(nodes, "recode1")).map(String)).toEqual(["c,2", "a,1", "b,1"]);
});

test("the form is given the count and extent of each band, past one that is unfinished", async () => {
  const amounts = column("integer", [5, 40, null, 1, 99, 70]);
  const probed = async (bands) => (await probeOf([amounts, recode({ bands })], "recode1")).map(String);
  expect(await probed(bandsOf(5, undefined, 50))).toEqual(["0,2,1,5", "2,1,40,40", "3,2,70,99"]);
  expect(await probed([])).toEqual(["0,5,1,99"]);
});

test("descriptions", () => {
  expect(descriptionsOf(recode({ map: mapOf(["a", "b"], ["b", "b"]) }))).toEqual([
    "Replace 1 value of x",
    "Recode 2 values",
  ]);
  expect(descriptionsOf(recode({ name: "age", bands: bandsOf(1, 2), otherwise: "z" }))).toEqual([
    "x in 3 bands, as age",
    "Recode by 2 bands",
  ]);
});
