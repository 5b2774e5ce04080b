// Which of an Aggregate's values leave a row out.
import type { Conjunct } from "../../engine/formula/conjuncts.ts";
import type { Fate, Remark } from "../../engine/graph/node-insights.ts";
import { groupedBy } from "../../engine/grouping.ts";
import { capitalised, quote, someOf } from "../../engine/message-text.ts";
import type { NamedAggregate } from "../../engine/plan/windows.ts";
import { skippedAsNull, whyNotTrue } from "../shared/fates.ts";

/** A column that counts only some rows. */
export interface Where {
  readonly name: string;
  readonly conjuncts: readonly Conjunct[];
}

export const fateUnder =
  (results: readonly NamedAggregate[], wheres: () => readonly Where[]): Fate =>
  async (row, reader) => {
    const unmet = [];
    for (const { name, conjuncts } of wheres()) {
      const why = await whyNotTrue(conjuncts, row, reader);
      if (why) unmet.push({ name, ...why });
    }
    const remarks = [...groupedBy(unmet, ({ conditions }) => conditions.join("\n")).values()].map((alike): Remark => {
      const names = someOf(
        alike.map(({ name }) => quote(name)),
        undefined,
        "or",
      );
      const [{ cause, conditions }] = alike;
      return { sentence: `It does not count in ${names}. ${capitalised(cause)}`, conditions, isLeftOut: true };
    });
    const leaving = new Set(unmet.map(({ name }) => name));
    return [
      ...remarks,
      ...(await skippedAsNull(
        results.filter(({ name }) => !leaving.has(name)),
        row,
        reader,
      )),
    ];
  };
