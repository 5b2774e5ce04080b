import type { ReactNode } from "react";
import type { DataType } from "../../../schemas/column-types.ts";
import { TickSetting, ValueSetting } from "../form/fields.tsx";
import { Line } from "../form/layout.tsx";

/** What a previous or next value does about rows that are not there, or hold nothing. */
export function MissingRowFields({ kind }: { kind: DataType["kind"] }): ReactNode {
  return (
    <>
      <Line>
        <ValueSetting at="default" label="When there is no such row" placeholder="null" kind={kind} />
      </Line>
      <Line>
        <TickSetting at="ignoreNulls" label="Skip rows without a value" />
      </Line>
    </>
  );
}
