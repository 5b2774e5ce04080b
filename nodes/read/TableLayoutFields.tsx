import { Autocomplete, TextField } from "@mui/material";
import type { ReactNode } from "react";
import { set } from "../../engine/document/changes.ts";
import { formatOf, isDelimited } from "../../engine/formats/formats.ts";
import { CHOICE_LABELS } from "../../engine/formats/type-inference/ambiguities.ts";
import type { ReadSettings } from "../../schemas/files.ts";
import { DELIMITERS, FormatSetting } from "../shared/form/FormatSetting.tsx";
import { useForm, useHost } from "../shared/form/context.tsx";
import { ChoiceSetting, NumberSetting, TextSetting, TickSetting } from "../shared/form/fields.tsx";
import { optionsOf } from "../shared/form/inputs.tsx";
import { Line, More, share } from "../shared/form/layout.tsx";
import type { FormProps } from "../shared/view.ts";

const ENCODINGS = [
  "UTF-8",
  "UTF-16",
  "Windows-1252",
  "Windows-1250",
  "Windows-1251",
  "ISO-8859-15",
  "Macintosh",
  "Shift_JIS",
  "GB18030",
  "Big5",
  "EUC-KR",
];

/** The choices, after one that leaves it to Mullion and says what it found. */
function overriding(
  choices: Readonly<Record<string, string | undefined>>,
  found: string | undefined,
  given: unknown,
): Record<string, string | undefined> {
  return {
    "": found === undefined || given !== undefined ? "Detect" : `Detected: ${choices[found]?.split(":")[0] ?? found}`,
    ...choices,
  };
}

function NullValues({ values = [] }: { values: readonly string[] | undefined }): ReactNode {
  const { change } = useForm();
  return (
    <Autocomplete
      multiple
      freeSolo
      autoSelect
      autoHighlight={false}
      sx={share()}
      options={[]}
      value={[...values]}
      onChange={(_, chosen) => change([set(["nullValues"], chosen.length ? chosen : undefined)])}
      renderInput={(params) => (
        <TextField {...params} label="Also null, in any column" placeholder="Type a value, then Enter" />
      )}
    />
  );
}

export function TableLayoutFields({ settings }: FormProps<ReadSettings>): ReactNode {
  const { file } = useHost();
  const found = file?.detected ?? {};
  const format = settings.format ?? formatOf(settings.path ?? "");

  const { dmy, mdy, ...marks } = CHOICE_LABELS;
  return (
    <>
      <Line>
        <FormatSetting path={settings.path} />
        {isDelimited(format) && (
          <ChoiceSetting
            at="delimiter"
            label="Separator"
            options={overriding(DELIMITERS, found.delimiter, settings.delimiter)}
          />
        )}
        {format === "xlsx" && (
          <ChoiceSetting
            at="sheet"
            label="Sheet"
            options={overriding(optionsOf(found.sheets ?? [], String), found.sheet, settings.sheet)}
          />
        )}
      </Line>
      {(isDelimited(format) || format === "xlsx") && (
        <Line>
          <NumberSetting
            at="headerRow"
            label="Header row (0 for none)"
            placeholder={found.headerRow ? `Detected: ${found.headerRow}` : "Detect"}
          />
          <NumberSetting at="skipFooter" label="Rows to skip at the end" placeholder="0" />
        </Line>
      )}
      {format !== "parquet" && (
        <Line>
          <ChoiceSetting
            at="decimalMark"
            label="Decimal mark"
            options={overriding(marks, found.decimalMark, settings.decimalMark)}
          />
          <ChoiceSetting
            at="dateOrder"
            label="Dates"
            options={overriding({ dmy, mdy }, found.dateOrder, settings.dateOrder)}
          />
        </Line>
      )}
      <Line>
        {format !== "parquet" && format !== "xlsx" && (
          <ChoiceSetting
            at="encoding"
            label="Encoding"
            options={overriding(optionsOf(ENCODINGS, String), found.encoding, settings.encoding)}
          />
        )}
        <ChoiceSetting
          at="badRows"
          label="A bad row"
          usual="fail"
          options={{ fail: "Stops the run", reject: "Leaves by Rejected" }}
        />
      </Line>
      <More inUse={settings.nullValues !== undefined || settings.fileColumn !== undefined || !!settings.byPosition}>
        {format !== "parquet" && (
          <Line>
            <NullValues values={settings.nullValues} />
          </Line>
        )}
        <Line>
          <TextSetting at="fileColumn" label="Column for the file's name" placeholder="None" />
        </Line>
        <TickSetting at="byPosition" label="Take only the pinned columns, by position rather than by header" />
      </More>
    </>
  );
}
