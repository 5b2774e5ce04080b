import { INPUT_TOTALS, INPUT_TOTALS_LABEL, type Labels } from "../shared/labels.ts";

export default { settings: { totalRows: INPUT_TOTALS_LABEL }, choices: { totalRows: INPUT_TOTALS } } satisfies Labels;
