import type { Labels } from "../shared/labels.ts";

export const LABELS = { map: "Values", bands: "Bands" };

export default { settings: LABELS } satisfies Labels;
