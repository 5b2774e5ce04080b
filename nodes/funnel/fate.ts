// Why a row does not count in a Funnel.
import type { Fate } from "../../engine/graph/node-insights.ts";
import { quote } from "../../engine/message-text.ts";
import { ref } from "../../engine/plan/expressions.ts";
import { valuesOn, valuesText } from "../shared/fates.ts";
import type { Funnel } from "./attempts.ts";

export const fateIn =
  ({ keys, time, conditions }: Funnel): Fate =>
  async (row, reader) => {
    const partition = valuesText(row, keys.map(ref));
    if (row.isDropped)
      return `No row${partition && ` where ${partition}`} has a time and meets the first step, so there is no attempt.`;
    if (row.cells.get(time.name) === null) return `Its ${quote(time.name)} is null, so it takes no step.`;
    return (await valuesOn(row, conditions, reader)).includes("true") ? undefined : "It meets none of the steps.";
  };
