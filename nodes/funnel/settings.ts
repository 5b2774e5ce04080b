import { z } from "zod";
import { names, numeric } from "../../schemas/json.ts";
import { PERIODS } from "../../schemas/window.ts";
import { inputTotalsSettings } from "../shared/input-totals.ts";
import { caseSettings } from "../shared/keys.ts";

const step = z.object({ name: z.string().optional(), condition: z.string().optional() });
// Months and longer are let in here, so that the validator can say why they will not do.
const within = z.object({ amount: numeric.optional(), unit: z.enum(PERIODS).optional() });

export const settings = caseSettings.extend({
  partitionBy: names.optional(),
  time: z.string().optional(),
  steps: z.array(step).optional(),
  within: within.optional(),
  attempt: z.enum(["furthest", "first"]).optional(),
  ...inputTotalsSettings.shape,
});

export type FunnelSettings = z.infer<typeof settings>;
export type StepSettings = z.infer<typeof step>;
export type WithinSettings = z.infer<typeof within>;
