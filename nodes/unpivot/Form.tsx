import TableRows from "@mui/icons-material/TableRowsOutlined";
import type { ReactNode } from "react";
import { TextSetting, TickSetting } from "../shared/form/fields.tsx";
import { Line, Section } from "../shared/form/layout.tsx";
import type { FormProps, NodeView } from "../shared/view.ts";
import type { UnpivotSettings } from "./definition.ts";
import help from "./help.md?raw";
import { TurnedColumns } from "./TurnedColumns.tsx";

function Form({ settings }: FormProps<UnpivotSettings>): ReactNode {
  return (
    <>
      <TurnedColumns settings={settings} />
      <Section title="New columns">
        <Line>
          <TextSetting at="nameColumn" label="For the names" placeholder="name" />
          <TextSetting at="valueColumn" label="For the values" placeholder="value" />
        </Line>
        <Line>
          <TickSetting at="dropNulls" label="Make no row for a null value" />
        </Line>
      </Section>
    </>
  );
}

export default { Icon: TableRows, help, Form } satisfies NodeView<UnpivotSettings>;
