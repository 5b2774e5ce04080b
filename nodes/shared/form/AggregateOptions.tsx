import type { ReactNode } from "react";
import type { AggregateSettings } from "../aggregates.ts";
import { ConditionSetting } from "../formula/settings.tsx";
import { FUNCTIONS } from "../functions.ts";
import { NumberSetting, TickSetting } from "./fields.tsx";
import { Line, More } from "./layout.tsx";

/** `rows` names what the function runs over. */
export function AggregateOptions({ item, rows }: { item: AggregateSettings; rows: "frame" | "group" }): ReactNode {
  return (
    <More inUse={[item.where, item.minValues, item.ignoreNulls].some((value) => value !== undefined)}>
      <ConditionSetting at="where" label="Use only the rows where" />
      <Line>
        <NumberSetting at="minValues" label={`Null until the ${rows} has this many values`} placeholder="No minimum" />
      </Line>
      {item.function && FUNCTIONS[item.function].family === "pick" && (
        <Line>
          <TickSetting at="ignoreNulls" label="Skip rows without a value" />
        </Line>
      )}
    </More>
  );
}
