import Close from "@mui/icons-material/Close";
import TableChart from "@mui/icons-material/TableChartOutlined";
import { IconButton, TextField } from "@mui/material";
import type { ReactNode } from "react";
import { useForm, useProblems } from "../shared/form/context.tsx";
import { TextSetting } from "../shared/form/fields.tsx";
import { SelectInput } from "../shared/form/inputs.tsx";
import { AddButton, Line, ProblemsAt, Section } from "../shared/form/layout.tsx";
import { TYPE_OPTIONS } from "../shared/form/TypeIcon.tsx";
import type { FormProps, NodeView } from "../shared/view.ts";
import { Cells } from "./Cells.tsx";
import type { TableSettings } from "./definition.ts";
import { addColumn, removeColumn, retypeColumn, tableFromText } from "./edits.ts";
import help from "./help.md?raw";

function ColumnLine({ settings, index }: { settings: TableSettings; index: number }): ReactNode {
  const { change } = useForm();
  return (
    <Line>
      <TextSetting at={["columns", index, "name"]} label={`Name of column ${index + 1}`} hideLabel />
      <SelectInput
        label={`Type of column ${index + 1}`}
        hideLabel
        width={128}
        options={TYPE_OPTIONS}
        value={settings.columns?.[index]?.type ?? ""}
        problems={useProblems(["columns", index, "type"])}
        onChange={(kind) => change(retypeColumn(settings, index, kind))}
      />
      <IconButton aria-label={`Remove column ${index + 1}`} onClick={() => change(removeColumn(settings, index))}>
        <Close sx={{ fontSize: 16 }} />
      </IconButton>
    </Line>
  );
}

function Form({ settings }: FormProps<TableSettings>): ReactNode {
  const { change } = useForm();
  const { columns = [] } = settings;
  return (
    <>
      {columns.length === 0 && (
        <TextField
          helperText="To type a table in, press Add column."
          label="Paste from a spreadsheet"
          placeholder="Copy some cells with their header row, and paste them here."
          multiline
          minRows={4}
          value=""
          onPaste={({ clipboardData }) => change(tableFromText(clipboardData.getData("text")))}
        />
      )}
      <Section title="Columns">
        {columns.map((_, index) => (
          <ColumnLine key={index} settings={settings} index={index} />
        ))}
        <ProblemsAt path="columns" />
        <Line>
          <AddButton onClick={() => change(addColumn(settings))}>Add column</AddButton>
        </Line>
      </Section>
      {columns.length > 0 && (
        <Section title="Rows" hint="type, or paste a block of cells">
          <Cells settings={settings} />
        </Section>
      )}
    </>
  );
}

export default { Icon: TableChart, help, Form } satisfies NodeView<TableSettings>;
