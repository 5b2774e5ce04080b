import type { Labels } from "../shared/labels.ts";

export const INTO = { rows: "Rows", columns: "Columns" };
export const LABELS = { isPattern: "The separator is a regular expression" };

export default { settings: LABELS, choices: { into: INTO } } satisfies Labels;
