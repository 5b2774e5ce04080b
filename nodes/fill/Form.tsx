import DoubleArrowDown from "@mui/icons-material/KeyboardDoubleArrowDown";
import type { ReactNode } from "react";
import { set } from "../../engine/document/changes.ts";
import { ANY } from "../shared/columns.ts";
import { useForm } from "../shared/form/context.tsx";
import { IgnoreCase } from "../shared/form/IgnoreCase.tsx";
import { SelectInput } from "../shared/form/inputs.tsx";
import { Line, Section } from "../shared/form/layout.tsx";
import { ColumnsSetting } from "../shared/form/pickers.tsx";
import type { FormProps, NodeView } from "../shared/view.ts";
import { keyColumns, PartitionSection, SortSection } from "../shared/windows/WindowingForm.tsx";
import type { FillSettings } from "./definition.ts";
import help from "./help.md?raw";

function Form({ settings }: FormProps<FillSettings>): ReactNode {
  const { change } = useForm();
  const { direction = "down" } = settings;
  return (
    <>
      <Section title="Fill the nulls in">
        <Line>
          <ColumnsSetting
            at="columns"
            label="Columns"
            hideLabel
            placeholder="Choose one or more…"
            suitable={ANY}
            also={() => [set(["direction"], direction)]}
          />
        </Line>
        <Line>
          <SelectInput
            label="Direction"
            hideLabel
            value={direction}
            options={{ down: "Down: with the nearest value above", up: "Up: with the nearest value below" }}
            onChange={(chosen) => change([set(["direction"], chosen)])}
          />
        </Line>
      </Section>
      <PartitionSection />
      <SortSection settings={settings} />
      <IgnoreCase keys={keyColumns(settings)} />
    </>
  );
}

export default { Icon: DoubleArrowDown, help, Form } satisfies NodeView<FillSettings>;
