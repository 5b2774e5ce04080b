// Why a Check did not pass a row.
import type { Conjunct } from "../../engine/formula/conjuncts.ts";
import type { Fate } from "../../engine/graph/node-insights.ts";
import { capitalised, quote } from "../../engine/message-text.ts";
import { isPresent, not } from "../../engine/plan/expressions.ts";
import type { Plan } from "../../engine/plan/steps.ts";
import { firstAlike, rowName, valuesText, whyNotTrue } from "../shared/fates.ts";
import { keysOf } from "../shared/keys.ts";
import { lacksKey, type Rules } from "./withdraw-groups.ts";

export interface RuleText {
  readonly message?: string;
  readonly conjuncts: readonly Conjunct[];
}

export const fateIn =
  (input: Plan, { failure, keys, settings }: Rules, rules: () => readonly RuleText[], withdrawFrom?: string): Fate =>
  async (row, reader) => {
    if (!row.isDropped) return undefined;
    for (const [index, { message, conjuncts }] of rules().entries()) {
      const cause = await whyNotTrue(conjuncts, row, reader);
      if (cause) return `It fails rule ${index + 1}${message?.trim() ? ` (${quote(message)})` : ""}: ${cause}.`;
    }
    const group = { keys: keysOf(keys, settings), where: [isPresent(failure), not(lacksKey(keys))], values: [failure] };
    const [failed, reason] = await firstAlike(input, row, group, reader);
    const fate = withdrawFrom === undefined ? "rejected" : `withdrawn from ${quote(withdrawFrom)}`;
    if (failed)
      return `It meets the rules, but the whole group where ${valuesText(row, group.keys)} is ${fate}. ${capitalised(rowName(failed))} of the input fails: ${quote(reason ?? "")}.`;
    return withdrawFrom === undefined
      ? undefined
      : `It meets the rules, but is gone once the failed groups are ${fate} and the nodes after that are computed again.`;
  };
