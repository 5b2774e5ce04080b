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
      const why = await whyNotTrue(conjuncts, row, reader);
      const rule = `rule ${index + 1}${message?.trim() ? ` (${quote(message)})` : ""}`;
      if (why) return { sentence: `It fails ${rule}. ${capitalised(why.cause)}`, conditions: why.conditions };
    }
    const group = { keys: keysOf(keys, settings), where: [isPresent(failure), not(lacksKey(keys))], values: [failure] };
    const [failed, reason] = await firstAlike(input, row, group, reader);
    const fate = withdrawFrom === undefined ? "rejected" : `withdrawn from ${row.nodeName(withdrawFrom)}`;
    if (failed)
      return {
        sentence: `It meets the rules, but the whole group where ${valuesText(row, group.keys)} is ${fate}. ${capitalised(rowName(row, 0, Number(failed)))} fails: ${quote(reason ?? "")}.`,
        blamed: [{ input: 0, row: Number(failed) }],
      };
    return withdrawFrom === undefined
      ? undefined
      : `It meets the rules, but is gone once the failed groups are ${fate} and the nodes after that are computed again.`;
  };
