import { FUNCTION_LABELS, type Labels } from "../shared/labels.ts";

export const LABELS = {
  ...FUNCTION_LABELS.settings,
  prefix: "Start each name with",
  ignoreCase: "Ignore case",
  groupBy: "Group by",
  totalColumn: "Total column",
  totalRow: "Total row",
  empty: "A cell without rows shows",
};

export default { ...FUNCTION_LABELS, settings: LABELS } satisfies Labels;
