import type { ReactNode } from "react";
import { FORMAT_NAMES, formatOf } from "../../../engine/formats/formats.ts";
import { ChoiceSetting, type FieldProps } from "./fields.tsx";

export const DELIMITERS = { ",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Bar", " ": "Space" };

export function FormatSetting({
  path = "",
  also,
}: { path: string | undefined } & Pick<FieldProps<string>, "also">): ReactNode {
  return (
    <ChoiceSetting
      at="format"
      also={also}
      label="Format"
      options={{ "": `By its name: ${FORMAT_NAMES[formatOf(path)]}`, ...FORMAT_NAMES }}
    />
  );
}
