import { expect, test } from "vitest";
import { explanationOf } from "../support/engine.ts";
import { column } from "../support/projects.ts";
import { byX, near, nodesOf } from "../support/reconciling.ts";

test.each([
  [near(), "", 2, "Left row 2 is paired with right row 2 (on the same day), the closest of its 2 matches.", "2", "2"],
  [
    near(),
    "",
    3,
    "Left row 3 is paired with right row 3 (2 days later); right row 2 (1 day earlier) was closer, but left row 2 had taken it.",
    "3 2",
    "3 2",
  ],
  [
    near(),
    ".unmatchedLeft",
    1,
    "Left row 1 has no partner: its 2 matches were taken, the closest, right row 2 (2 days later), by left row 2.",
    "1 2",
    "2",
  ],
  [
    near(),
    ".unmatchedRight",
    1,
    'Right row 1 has no partner: the nearest left row where "amount" is 20 is too far away: left row 4 (10 days earlier).',
    "4",
    "1",
  ],
  [near(), ".unmatchedRight", 2, 'Right row 4 has no partner: there is no left row where "amount" is 90.', "", "4"],
  [near(), ".unmatchedLeft", 3, 'Left row 5 has no partner: its "amount" is null, which matches nothing.', "5", ""],
  [near(), ".unmatchedLeft", 4, 'Left row 6 has no partner: its "paid" is null, which matches nothing.', "6", ""],
  [
    near("backward"),
    "",
    4,
    'Left row 4 has no partner: every right row where "amount" is 20 is later, and the Join looks only the other way; the nearest is right row 1 (10 days later).',
    "4",
    "1",
  ],
  [
    { kind: "semi" },
    "",
    2,
    "Left row 2 is paired with right row 3; right row 2 comes first, but left row 1 had taken it.",
    "2 1",
    "3 2",
  ],
  [
    { condition: "paid > booked" },
    "",
    1,
    'Left row 1 has no partner: no right row where "amount" is 50 meets the condition.',
    "1",
    "",
  ],
])("explains %j%s row %i", async (settings, port, row, sentence, left, right) => {
  expect(await explanationOf(nodesOf(settings), `join1${port}`, row, "amount")).toEqual([
    sentence,
    ...[left && `Left ${left}`, right && `Right ${right}`].filter(Boolean),
  ]);
});

test.each([
  ["timestamp", "2025-03-01T10:00:00", "2025-03-02T11:30:00.5", "1 day 1 hour 30 minutes 0.5 seconds later"],
  ["decimal", "2.50", "2.25", "0.25 lower"],
])("a gap is in the words of its type: %s", async (type, own, other, words) => {
  const [sentence] = await explanationOf([column(type, [own]), column(type, [other]), byX()], "join1", 1, "x");
  expect(sentence).toBe(`Left row 1 is paired with right row 1 (${words}), its only match.`);
});
