import type { ReactNode } from "react";
import { valueAt } from "../../../engine/document/json.ts";
import { useHost } from "./context.tsx";
import { TickSetting } from "./fields.tsx";
import { Line } from "./layout.tsx";

/** Shown only where it can matter: when one of these keys is text. */
export function IgnoreCase({ keys = [] }: { keys: readonly (string | undefined)[] | undefined }): ReactNode {
  const { inputs, json } = useHost();
  const hasText = inputs[0]?.some(({ name, type }) => type.kind === "text" && keys.includes(name));
  if (!hasText && valueAt(json, ["ignoreCase"]) === undefined) return null;
  return (
    <Line>
      <TickSetting at="ignoreCase" label="Ignore case: “North” is “north”" />
    </Line>
  );
}
