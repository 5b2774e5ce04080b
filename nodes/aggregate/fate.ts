// Which of an Aggregate's values leave a row out.
import type { Conjunct } from "../../engine/formula/conjuncts.ts";
import type { Fate } from "../../engine/graph/node-insights.ts";
import { quote, someOf } from "../../engine/message-text.ts";
import { whyNotTrue } from "../shared/fates.ts";

/** A column that counts only some rows. */
export interface Where {
  readonly name: string;
  readonly conjuncts: readonly Conjunct[];
}

export const fateUnder =
  (wheres: () => readonly Where[]): Fate =>
  async (row, reader) => {
    const namesByCause = new Map<string, string[]>();
    for (const { name, conjuncts } of wheres()) {
      const cause = await whyNotTrue(conjuncts, row, reader);
      if (cause) namesByCause.set(cause, [...(namesByCause.get(cause) ?? []), quote(name)]);
    }
    const sentences = [...namesByCause].map(
      ([cause, names]) => `It does not count in ${someOf(names, undefined, "or")}: ${cause}.`,
    );
    return sentences.join(" ") || undefined;
  };
