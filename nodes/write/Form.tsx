import SaveAlt from "@mui/icons-material/SaveAlt";
import type { ReactNode } from "react";
import type { FileSettings } from "../shared/files.ts";
import { TextSetting } from "../shared/form/fields.tsx";
import { FormatFields } from "../shared/form/FormatFields.tsx";
import { Hint, Line, Section } from "../shared/form/layout.tsx";
import type { FormProps, NodeView } from "../shared/view.ts";
import help from "./help.md?raw";

function Form({ settings }: FormProps<FileSettings>): ReactNode {
  return (
    <Section title="File" hint="relative to the project">
      <Line>
        <TextSetting at="path" label="Path" placeholder="out/result.csv" />
      </Line>
      <FormatFields settings={settings} />
      <Hint>
        Nothing is written until you press Run. An existing file is replaced only when the whole run has succeeded.
      </Hint>
    </Section>
  );
}

export default { Icon: SaveAlt, help, Form } satisfies NodeView<FileSettings>;
