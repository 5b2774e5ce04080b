// What a node that groups its rows does with the total rows of an earlier node.
import { z } from "zod";
import type { CompileContext, DataCheck } from "../../engine/graph/node-definition.ts";
import type { Fate } from "../../engine/graph/node-insights.ts";
import { countedAgain, makersOf, type Meeting, mixingOf, readMixing } from "../../engine/graph/totals-again.ts";
import { rowAt } from "../../engine/insights/row-lookups.ts";
import { counted } from "../../engine/message-text.ts";
import { type Plan, selected } from "../../engine/plan/steps.ts";
import { totalRowsOf, withoutTotalRows } from "../../engine/plan/total-rows.ts";
import { question } from "../../engine/validation/questions.ts";
import { INPUT_TOTALS } from "./labels.ts";

export const inputTotalsSettings = z.object({ totalRows: z.enum(["drop", "keep"]).optional() });
type Settings = z.infer<typeof inputTotalsSettings>;

export const rowsToGroup = (input: Plan, { totalRows }: Settings): Plan =>
  totalRows === "drop" ? withoutTotalRows(input) : input;

/** Says so of a total row that is left out, and leaves any other row to `otherwise`. */
export const withTotalsFate =
  (inputs: readonly Plan[], { totalRows }: Settings, otherwise?: Fate): Fate =>
  async (row, reader) => {
    const totals = row.isDropped && totalRows === "drop" && totalRowsOf(inputs[row.input] as Plan);
    const [spanCount = "0"] = totals
      ? await rowAt(reader, selected(totals.marked, "spans", [totals.spanCount])[0], row.row)
      : [];
    return spanCount === "0" ? otherwise?.(row, reader) : "It is a total row, and this node leaves those out.";
  };

/** None once it is answered, or where the input can have no totals. */
export function inputTotalsQuestions(context: CompileContext, meeting: Meeting, { totalRows }: Settings): DataCheck[] {
  const totals = totalRows === undefined && meeting.conditions.length > 0 && totalRowsOf(context.input);
  if (!totals) return [];
  const finding: DataCheck["finding"] = (first) => {
    const { hasOrdinary, totalCount } = readMixing(first);
    const rows = counted(totalCount, "total row");
    return question({
      setting: "totalRows",
      title: "Should the total rows count?",
      cause: countedAgain(makersOf(totals, context.earlier())),
      otherwise: hasOrdinary ? undefined : "filter the rows to one level first",
      answers: [
        {
          value: "drop",
          label: INPUT_TOTALS.drop,
          gives: `${rows} will be left out${hasOrdinary ? "" : ", and there are no other rows"}`,
        },
        { value: "keep", label: INPUT_TOTALS.keep, gives: `${rows} will count like any other` },
      ],
    });
  };
  return [{ severity: "warning", offenders: mixingOf(totals, meeting), finding }];
}
