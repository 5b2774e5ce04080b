import { append } from "../../engine/document/changes.ts";
import type { DataCheck } from "../../engine/graph/node-definition.ts";
import { question } from "../../engine/validation/questions.ts";
import { ref, TRUE } from "../../engine/plan/expressions.ts";
import { aggregate, withWindows, type Plan } from "../../engine/plan/steps.ts";
import { INTEGER } from "../../engine/plan/type-rules.ts";
import { storedValue } from "../../engine/plan/typed-values.ts";
import { WHOLE_PARTITION } from "../../engine/plan/windows.ts";
import { code, counted, listed, quote } from "../../engine/message-text.ts";
import type { Cell, Column } from "../../schemas/column-types.ts";
import type { Json } from "../../schemas/json.ts";
import { keysOf, quoteCell, type CaseSettings } from "../shared/keys.ts";
import { NEW_NAMES } from "./labels.ts";

/** With more, the question offers no column for each. */
export const MOST_NEW_NAMES = 50;
const MOST_QUOTED = 3;

/** A long number stays text, which fits its column too, since an answer travels as plain JSON. */
export function asName(cell: Cell, { type }: Column): Json {
  const value = cell === null ? null : storedValue(cell, type.kind);
  return typeof value === "object" ? cell : value;
}

/** Asks what becomes of the rows whose value is not among the names. */
export function newNamesQuestion(
  rows: Plan,
  source: Column,
  other: string,
  settings: CaseSettings & { totalColumn?: string },
): DataCheck {
  const values = aggregate(rows, keysOf([source], settings), [
    { name: "value", aggregate: { function: "first", value: ref(source) } },
    { name: "rows", aggregate: { function: "count", value: TRUE } },
  ]);
  const size = ref({ name: "rows", type: INTEGER });
  const [offenders] = withWindows(values, { partitionBy: [], orderBy: [] }, [
    { kind: "framed", function: "count", value: size, frame: WHOLE_PARTITION },
    { kind: "framed", function: "sum", value: size, frame: WHOLE_PARTITION },
  ]);
  return {
    severity: "warning",
    offenders,
    sampleSize: MOST_NEW_NAMES,
    finding([, , valueCount, rowCount], sample) {
      const count = Number(valueCount);
      const cells = sample.map(([cell = null]) => cell);
      const more = count > MOST_QUOTED ? [counted(count - MOST_QUOTED, "other value")] : [];
      const found = listed([...cells.slice(0, MOST_QUOTED).map(quoteCell), ...more]);
      const rows = counted(Number(rowCount), "row");
      const exception = settings.totalColumn === undefined ? "" : `, except from ${quote(settings.totalColumn)}`;
      const adding = {
        kind: "change",
        label: "Give them columns",
        gives: `${counted(count, "more column")}; another new value is asked about again`,
        changes: cells.map((cell) => append(["names"], asName(cell, source))),
      } as const;
      return question({
        setting: "newNames",
        title: "Where do the other values go?",
        cause: `${quote(source.name)} has ${found}, which ${count > 1 ? "are" : "is"} not among the names`,
        otherwise: `add to ${code("names")}`,
        answers: [
          {
            value: "add",
            label: NEW_NAMES.add,
            gives: `${counted(count, "more column")} now, and one for each new value`,
          },
          {
            value: "other",
            label: NEW_NAMES.other,
            gives: `a ${settings.totalColumn === undefined ? "last " : ""}column, ${quote(other)}, takes ${rows}`,
          },
          { value: "drop", label: NEW_NAMES.drop, gives: `${rows} will be left out${exception}` },
        ],
        remedies: count > MOST_NEW_NAMES ? [] : [adding],
      });
    },
  };
}
