import { expect, test } from "vitest";
import { labelled, nextBound, relabelled, suggestedBounds } from "../../nodes/recode/band-suggestions.ts";
import { withEntries } from "../../nodes/recode/map-edits.ts";
import { listedValues, valueRows } from "../../nodes/recode/value-rows.ts";

const typeOf = (kind) => (kind === "decimal" ? { kind, scale: 2 } : { kind });
const labelsOf = ({ bands, otherwise }) => [...bands.map(({ to }) => to), otherwise];
const INTEGER = typeOf("integer");

test.each([
  ["integer", "-12", "131", [0, 50, 100]],
  ["integer", "0", "100", [20, 40, 60, 80]],
  ["integer", "1", "3", [1, 2]],
  ["integer", "7", "7", [7]],
  ["decimal", "0.05", "0.42", [0.1, 0.2, 0.3, 0.4]],
  ["number", "2.5", "2.5", [2.5]],
  ["date", "2025-01-06", "2025-03-28", ["2025-01-31", "2025-02-28"]],
  ["timestamp", "2024-02-10T08:00:00", "2025-01-02T09:00:00", ["2024-03-31", "2024-06-30", "2024-09-30", "2024-12-31"]],
  ["date", "1961-05-01", "2004-01-01", ["1969-12-31", "1979-12-31", "1989-12-31", "1999-12-31"]],
  ["duration", "00:04:00", "00:58:00", ["00:15:00", "00:30:00", "00:45:00"]],
])("bands for a column of %s from %s to %s", (kind, least, greatest, bounds) => {
  expect(suggestedBounds([least, greatest], typeOf(kind))).toEqual(bounds);
});

test.each([
  ["integer", [0, 1, 30], ["Up to 0", "1", "2 to 30", "Over 30"]],
  ["decimal", [10, 20], ["Up to 10", "10.01 to 20", "Over 20"]],
  ["number", [10, 20], ["Up to 10", "Over 10, up to 20", "Over 20"]],
  ["timestamp", ["2024-02-28", "2024-03-31"], ["Up to 2024-02-28", "2024-02-29 to 2024-03-31", "After 2024-03-31"]],
])("labels of %s bands", (kind, bounds, labels) => expect(labelsOf(labelled(bounds, typeOf(kind)))).toEqual(labels));

test("suggested labels follow a bound while it is cleared and typed again, and the user's own stay", () => {
  const start = labelled([0, 30, 60], INTEGER);
  let banding = { ...start, bands: start.bands.with(0, { upTo: 0, to: "Current" }) };
  for (const [index, upTo] of [undefined, 4, 45].flatMap((typed) =>
    [1, 2].map((each) => [each, typed && typed * each]),
  ))
    banding = relabelled(banding, INTEGER, (bands) => bands.with(index, { ...bands[index], upTo }));
  expect(labelsOf(banding)).toEqual(["Current", "1 to 45", "46 to 90", "Over 90"]);
  const added = relabelled(banding, INTEGER, (bands) => [...bands, { upTo: nextBound(bands, INTEGER) }]);
  expect(labelsOf(added).slice(3)).toEqual(["91 to 135", "Over 135"]);
});

test("an entry is paired with its value however it is written, and one without a value is listed last", () => {
  const type = typeOf("decimal");
  const map = withEntries(
    [
      { from: 9, to: "old" },
      { from: 1.5, to: "a" },
    ],
    [["1.50", "b"]],
    type,
  );
  const values = listedValues(
    [
      { value: "1.50", count: 4 },
      { value: "2.00", count: 1 },
    ],
    type,
  );
  expect(valueRows(values, map, type).map(({ value, count, index }) => [value, count, map[index]?.to])).toEqual([
    ["1.50", 4, "b"],
    ["2.00", 1, undefined],
    ["9", undefined, "old"],
  ]);
});
