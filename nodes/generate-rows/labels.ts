import { capitalised } from "../../engine/message-text.ts";
import { PERIODS } from "../../schemas/window.ts";
import type { Labels } from "../shared/labels.ts";

export const PERIOD_LABELS = Object.fromEntries(PERIODS.map((period) => [period, `${capitalised(period)}s`]));

export default { settings: {}, choices: { period: PERIOD_LABELS } } satisfies Labels;
