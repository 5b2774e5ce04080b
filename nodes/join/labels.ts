import type { Labels } from "../shared/labels.ts";

export default {
  settings: {
    oneToOne: "Use each row only once (one to one)",
    expect: "Matches for each left row",
    within: "No further than",
    amount: "No further than",
    unit: "Unit",
  },
  choices: { expect: { atMostOne: "At most one", exactlyOne: "Exactly one" } },
} satisfies Labels;
