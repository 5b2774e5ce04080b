import { FUNCTION_LABELS, INPUT_TOTALS, INPUT_TOTALS_LABEL, type Labels } from "../shared/labels.ts";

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
  totalRows: INPUT_TOTALS_LABEL,
  empty: "A cell without rows shows",
};

export default {
  ...FUNCTION_LABELS,
  settings: LABELS,
  choices: { ...FUNCTION_LABELS.choices, newNames: NEW_NAMES, totalRows: INPUT_TOTALS },
} satisfies Labels;
