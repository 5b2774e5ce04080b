import type { Labels } from "../shared/labels.ts";

export const REPEATS = { add: "Add them up", once: "Count them once" };

export default { settings: { repeats: "Repeated rows" }, choices: { repeats: REPEATS } } satisfies Labels;
