import Description from "@mui/icons-material/DescriptionOutlined";
import { Stack, Typography } from "@mui/material";
import type { ReactNode } from "react";
import type { FileSettings } from "../shared/files.ts";
import { useHost } from "../shared/form/context.tsx";
import { FormatFields } from "../shared/form/FormatFields.tsx";
import { Section } from "../shared/form/layout.tsx";
import { TypeIcon, typeLabel } from "../shared/form/TypeIcon.tsx";
import type { FormProps, NodeView } from "../shared/view.ts";
import help from "./help.md?raw";
import { PathField } from "./PathField.tsx";

function Form({ settings }: FormProps<FileSettings>): ReactNode {
  const { output } = useHost();
  return (
    <>
      <Section title="File" hint="relative to the project">
        <PathField />
        <FormatFields settings={settings} />
      </Section>
      {output && (
        <Section title="Columns" hint="types are decided from every row">
          {output.map(({ name, type }) => (
            <Stack key={name} direction="row" spacing={1} sx={{ alignItems: "center" }}>
              <TypeIcon type={type} />
              <Typography variant="body2" noWrap sx={{ flex: 1 }}>
                {name}
              </Typography>
              <Typography variant="body2" color="textSecondary">
                {typeLabel(type)}
              </Typography>
            </Stack>
          ))}
        </Section>
      )}
    </>
  );
}

export default { Icon: Description, help, Form } satisfies NodeView<FileSettings>;
