import type { ReactNode } from "react";
import { valueAt } from "../../../engine/document/json.ts";
import { INPUT_TOTALS, INPUT_TOTALS_LABEL } from "../labels.ts";
import { useHost } from "./context.tsx";
import { AnswerSetting } from "./fields.tsx";
import { Line } from "./layout.tsx";

/** Few inputs have totals, so the field is there only once its question is answered. */
export function InputTotals(): ReactNode {
  if (valueAt(useHost().json, ["totalRows"]) === undefined) return null;
  return (
    <Line>
      <AnswerSetting at="totalRows" label={INPUT_TOTALS_LABEL} options={INPUT_TOTALS} />
    </Line>
  );
}
