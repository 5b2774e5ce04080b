import Backup from "@mui/icons-material/BackupOutlined";
import type { ReactNode } from "react";
import type { WriteMode, WriteTableSettings } from "../../schemas/tables.ts";
import { ChoiceSetting } from "../shared/form/fields.tsx";
import { Hint, Line } from "../shared/form/layout.tsx";
import { TableFields } from "../shared/tables/TableFields.tsx";
import type { FormProps, NodeView } from "../shared/view.ts";
import help from "./help.md?raw";

const MODES: Record<WriteMode, string> = {
  create: "Create a new table",
  append: "Append to the table",
  replace: "Replace the table",
};

const MEANINGS: Record<WriteMode, string> = {
  create: "The run stops if the table is there already.",
  append: "Columns are matched by name, and a value that the table would round or cut stops the run.",
  replace:
    "All the rows that the table has now are lost. If its columns differ from these, so are they, with its keys, indexes and grants.",
};

function Form({ settings }: FormProps<WriteTableSettings>): ReactNode {
  return (
    <TableFields settings={settings}>
      <Line>
        <ChoiceSetting at="mode" label="Mode" options={MODES} />
      </Line>
      <Hint>
        {settings.mode && MEANINGS[settings.mode]} Nothing is written until you press Run, and a run that fails leaves
        the table as it was.
      </Hint>
    </TableFields>
  );
}

export default { Icon: Backup, help, Form } satisfies NodeView<WriteTableSettings>;
