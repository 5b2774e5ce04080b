import type { ReactNode } from "react";
import { FORMAT_NAMES, formatOf } from "../../../engine/files/formats.ts";
import { ChoiceSetting } from "./fields.tsx";

export const DELIMITERS = { ",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Bar", " ": "Space" };

export function FormatSetting({ path = "" }: { path: string | undefined }): ReactNode {
  return (
    <ChoiceSetting
      at="format"
      label="Format"
      options={{ "": `By its name: ${FORMAT_NAMES[formatOf(path)]}`, ...FORMAT_NAMES }}
    />
  );
}
