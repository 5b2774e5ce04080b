import { aggregateLabels, INPUT_TOTALS, INPUT_TOTALS_LABEL, type Labels } from "../shared/labels.ts";

export const TOTALS_LABEL = "Total rows";
export const TOTALS_CHOICES = { grand: "Grand total", subtotals: "Subtotals and a grand total" };

const { settings, choices } = aggregateLabels("group");

export default {
  settings: { ...settings, totals: TOTALS_LABEL, totalRows: INPUT_TOTALS_LABEL },
  choices: { ...choices, totals: TOTALS_CHOICES, totalRows: INPUT_TOTALS },
} satisfies Labels;
