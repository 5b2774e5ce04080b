// The column of a Pivot that a row counts in, if any.
import type { Column } from "../../schemas/column-types.ts";
import type { Fate } from "../../engine/graph/node-insights.ts";
import { quote } from "../../engine/message-text.ts";
import { ref, TRUE } from "../../engine/plan/expressions.ts";
import type { NamedAggregate } from "../../engine/plan/windows.ts";
import { skippedAsNull, valuesOn, valuesText } from "../shared/fates.ts";
import type { PivotSettings } from "./definition.ts";

export const fateAmong =
  (cells: readonly NamedAggregate[], other: NamedAggregate, source: Column, settings: PivotSettings): Fate =>
  async (row, reader) => {
    const columns = settings.newNames === "other" ? [...cells, other] : cells;
    const tests = columns.map(({ aggregate }) => aggregate.where ?? TRUE);
    const own = columns[(await valuesOn(row, tests, reader)).indexOf("true")];
    if (own) {
      const [skipped] = await skippedAsNull([own], row, reader);
      return skipped ?? `It counts in the column ${quote(own.name)}.`;
    }
    const rest = settings.totalColumn === undefined ? "" : ` It counts only in ${quote(settings.totalColumn)}.`;
    const sentence = `Its ${valuesText(row, [ref(source)])}, which is not among the names that get a column.${rest}`;
    return { sentence, isLeftOut: true };
  };
