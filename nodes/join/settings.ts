import { z } from "zod";
import { numeric } from "../../schemas/json.ts";
import { PERIODS } from "../../schemas/window.ts";
import { pair } from "../shared/key-pairs.ts";
import { caseSettings } from "../shared/keys.ts";

const period = z.object({ amount: numeric.optional(), unit: z.enum(PERIODS).optional() });
const asOf = pair.extend({
  direction: z.enum(["backward", "forward", "nearest"]).optional(),
  within: z.union([numeric, period]).optional(),
});

export const settings = caseSettings.extend({
  kind: z.enum(["left", "inner", "right", "full", "semi", "anti", "cross"]).optional(),
  on: z.array(pair).optional(),
  condition: z.string().optional(),
  asOf: asOf.optional(),
  oneToOne: z.boolean().optional(),
  expect: z.enum(["atMostOne", "exactlyOne"]).optional(),
});
export type JoinSettings = z.infer<typeof settings>;
export type AsOfSettings = z.infer<typeof asOf>;
export type Kind = NonNullable<JoinSettings["kind"]>;
export type Expectation = NonNullable<JoinSettings["expect"]>;
