import SaveAlt from "@mui/icons-material/SaveAlt";
import { Typography } from "@mui/material";
import type { ReactNode } from "react";
import type { WriteSettings } from "../../schemas/files.ts";
import { formatOf, isDelimited, usualDelimiter } from "../../engine/files/formats.ts";
import { ChoiceSetting, TextSetting, TickSetting } from "../shared/form/fields.tsx";
import { DELIMITERS, FormatSetting } from "../shared/form/FormatSetting.tsx";
import { Hint, Line, Section } from "../shared/form/layout.tsx";
import type { FormProps, NodeView } from "../shared/view.ts";
import help from "./help.md?raw";

function Form({ settings }: FormProps<WriteSettings>): ReactNode {
  const format = settings.format ?? formatOf(settings.path ?? "");
  return (
    <Section title="File" hint="relative to the project">
      <Line>
        <TextSetting at="path" label="Path" placeholder="out/result.csv" />
      </Line>
      <Line>
        <FormatSetting path={settings.path} />
        {format === "xlsx" && <TextSetting at="sheet" label="Sheet" placeholder="Sheet1" />}
      </Line>
      {isDelimited(format) && (
        <>
          <Line>
            <ChoiceSetting
              at="delimiter"
              label="Separator"
              options={DELIMITERS}
              usual={usualDelimiter({ ...settings, format }) as ","}
            />
            <ChoiceSetting
              at="decimalMark"
              label="Decimal mark"
              usual="."
              options={{ ".": "Point: 1234.5", ",": "Comma: 1234,5" }}
            />
          </Line>
          <Line>
            <TickSetting at="forSpreadsheet" label="For opening in a spreadsheet" />
            <Typography variant="caption" color="textSecondary" sx={{ width: "100%" }}>
              Accents show properly, and text such as =1+1 is not taken for a formula.
            </Typography>
          </Line>
        </>
      )}
      <Hint>
        Nothing is written until you press Run. A file that is already there is replaced, but only when the whole run
        has succeeded.
      </Hint>
    </Section>
  );
}

export default { Icon: SaveAlt, help, Form } satisfies NodeView<WriteSettings>;
