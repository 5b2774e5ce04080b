import { z } from "zod";
import { sortKey } from "../../schemas/window.ts";
import { inputTotalsSettings } from "../shared/input-totals.ts";
import { pair } from "../shared/key-pairs.ts";
import { caseSettings } from "../shared/keys.ts";

const side = z.object({ quantity: z.string().optional(), sortBy: z.array(sortKey).optional() });

export const settings = caseSettings.extend({
  on: z.array(pair).optional(),
  demand: side.optional(),
  supply: side.optional(),
  name: z.string().optional(),
  ...inputTotalsSettings.shape,
});
export type AllocateSettings = z.infer<typeof settings>;
export type SideSettings = z.infer<typeof side>;

/** In port order. */
export const SIDES = ["demand", "supply"] as const;
export type Side = (typeof SIDES)[number];
export type BySide<Value> = Readonly<Record<Side, Value>>;

export const OTHER: BySide<Side> = { demand: "supply", supply: "demand" };

export const bySide = <Value>(make: (side: Side, port: number) => Value): BySide<Value> => ({
  demand: make("demand", 0),
  supply: make("supply", 1),
});

export const USUAL_NAME = "allocated";
