import { FUNCTION_LABELS, type Labels } from "../shared/labels.ts";

export const NEW_NAMES = {
  add: "Always add a column for each",
  other: "Put them in one column",
  drop: "Leave them out",
};

export const LABELS = {
  ...FUNCTION_LABELS.settings,
  prefix: "Start each name with",
  ignoreCase: "Ignore case",
  newNames: "Other values",
  groupBy: "Group by",
  totalColumn: "Total column",
  totalRow: "Total row",
  empty: "A cell without rows shows",
};

export default {
  ...FUNCTION_LABELS,
  settings: LABELS,
  choices: { ...FUNCTION_LABELS.choices, newNames: NEW_NAMES },
} satisfies Labels;
