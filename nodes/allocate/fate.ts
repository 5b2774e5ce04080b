// Why a row takes no part in an allocation. One that does, and is left over, is explained where it leaves.
import type { Fate } from "../../engine/graph/node-insights.ts";
import { ref } from "../../engine/plan/expressions.ts";
import { valuesText } from "../shared/fates.ts";
import type { Allocation } from "./validation.ts";

export const fateIn =
  ({ demand, supply }: Allocation): Fate =>
  async (row) =>
    row.counts.some(Boolean)
      ? undefined
      : `Its ${valuesText(row, [ref((row.input ? supply : demand).quantity)])}, so it has nothing to allocate.`;
