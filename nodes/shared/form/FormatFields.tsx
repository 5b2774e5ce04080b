import type { ReactNode } from "react";
import { FORMAT_NAMES, formatOf, isDelimited } from "../../../engine/files/formats.ts";
import type { FileSettings } from "../files.ts";
import { ChoiceSetting } from "./fields.tsx";
import { Line } from "./layout.tsx";

const DELIMITERS = { ",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Bar" };

export function FormatFields({ settings: { path = "", format } }: { settings: FileSettings }): ReactNode {
  const used = format ?? formatOf(path);
  return (
    <Line>
      <ChoiceSetting
        at="format"
        label="Format"
        options={{ "": `By its name (${FORMAT_NAMES[formatOf(path)]})`, ...FORMAT_NAMES }}
      />
      {isDelimited(used) && (
        <ChoiceSetting at="delimiter" label="Separator" options={DELIMITERS} usual={used === "tsv" ? "\t" : ","} />
      )}
    </Line>
  );
}
