import { expect, test } from "vitest";
import { accepted, proposalsFor, replacementsOf } from "./proposals.ts";

const mapOf = (pairs) => Object.entries(pairs).map(([from, to]) => ({ from, to }));
const proposed = (counts, map = []) =>
  proposalsFor(
    Object.entries(counts).map(([value, count]) => ({ value, count })),
    replacementsOf(map),
  );

test("an accepted group maps each member to the commonest, and is not proposed again", () => {
  const counts = { oslo: 1, Oslo: 3, Bergen: 9 };
  const map = accepted([], proposed(counts)[0]);
  expect(map).toEqual(mapOf({ Oslo: "Oslo", oslo: "Oslo" }));
  expect(proposed(counts, map)).toEqual([]);
});

test("a new variant is offered the spelling that was chosen before, even if the data has none of the old ones", () => {
  const [proposal] = proposed({ "VELMAR TOOLS": 50 }, mapOf({ "Velmar Tools": "VT Group" }));
  expect(proposal).toEqual({
    members: [
      { value: "VELMAR TOOLS", count: 50 },
      { value: "Velmar Tools", count: 0, becomes: "VT Group" },
    ],
    keep: "VT Group",
    included: ["VELMAR TOOLS", "Velmar Tools"],
  });
});

test("what the map has sent elsewhere is left alone", () => {
  expect(proposed({ Oslo: 2, OSLO: 1 }, mapOf({ Oslo: "City", OSLO: "County" }))).toEqual([]);
  expect(proposed({ "n/a": 2, "N/A": 1 }, mapOf({ "n/a": null }))).toEqual([]);
  const [{ keep, included }] = proposed({ Oslo: 3, OSLO: 2, oslo: 1 }, mapOf({ Oslo: "City", OSLO: "County" }));
  expect([keep, included]).toEqual(["City", ["Oslo", "oslo"]]);
});

test("entries that led to a member follow it, and the others keep their places and keys", () => {
  const map = [{ from: "OSL", to: "oslo", note: "airport" }, ...mapOf({ BGO: "Bergen", X: "OSLO", OSLO: "County" })];
  expect(accepted(map, { keep: "Oslo", included: ["oslo", "OSLO"] })).toEqual([
    { from: "OSL", to: "Oslo", note: "airport" },
    ...mapOf({ BGO: "Bergen", X: "OSLO", OSLO: "Oslo", oslo: "Oslo" }),
  ]);
});
