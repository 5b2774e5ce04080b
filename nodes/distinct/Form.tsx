import Fingerprint from "@mui/icons-material/Fingerprint";
import type { ReactNode } from "react";
import { namesOf } from "../../engine/plan/column-names.ts";
import { ANY } from "../shared/columns.ts";
import { useForm } from "../shared/form/context.tsx";
import { IgnoreCase } from "../shared/form/IgnoreCase.tsx";
import { HelpText, Line, Section } from "../shared/form/layout.tsx";
import { ColumnsSetting } from "../shared/form/pickers.tsx";
import type { FormProps, NodeView } from "../shared/view.ts";
import type { DistinctSettings } from "./definition.ts";
import help from "./help.md?raw";

function Form({ settings }: FormProps<DistinctSettings>): ReactNode {
  const { columns } = useForm();
  return (
    <Section title="Duplicates have the same">
      <Line>
        <ColumnsSetting at="columns" label="Columns" hideLabel placeholder="Every column" suitable={ANY} />
      </Line>
      <IgnoreCase keys={settings.columns ?? namesOf(columns)} />
      <HelpText>The first row of each set is kept. The others leave by the Rest port.</HelpText>
    </Section>
  );
}

export default { Icon: Fingerprint, help, Form } satisfies NodeView<DistinctSettings>;
