import type { Labels } from "../shared/labels.ts";

export const LABELS = { ignore: "Columns to ignore" };

export default { settings: LABELS } satisfies Labels;
