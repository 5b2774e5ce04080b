import { INPUT_TOTALS, INPUT_TOTALS_LABEL, type Labels } from "../shared/labels.ts";

export const LABELS = { within: "Time limit", totalRows: INPUT_TOTALS_LABEL };

export default { settings: LABELS, choices: { totalRows: INPUT_TOTALS } } satisfies Labels;
