import Description from "@mui/icons-material/DescriptionOutlined";
import { Button } from "@mui/material";
import { useState, type ReactNode } from "react";
import { set } from "../../engine/document/changes.ts";
import { counted } from "../../engine/message-text.ts";
import type { ReadSettings } from "../../schemas/files.ts";
import { HostContext, useHost, type FormHost } from "../shared/form/context.tsx";
import { TextSetting } from "../shared/form/fields.tsx";
import { Line, Section } from "../shared/form/layout.tsx";
import type { FormProps, NodeView } from "../shared/view.ts";
import { Columns, Renamed } from "./Columns.tsx";
import { FileBrowser } from "./FileBrowser.tsx";
import { TableLayoutFields } from "./TableLayoutFields.tsx";
import help from "./help.md?raw";

/** Each edit has the file read again. Meanwhile the last findings stay, or the fields would jump about. */
function useSteadyHost(hasPath: boolean): FormHost {
  const host = useHost();
  const { file, missingLater, problems } = host;
  const [last, setLast] = useState({ file, missingLater });
  const isCurrent = !!file || !hasPath;
  if (isCurrent && (last.file !== file || last.missingLater !== missingLater)) setLast({ file, missingLater });
  if (isCurrent) return host;
  const earlier =
    last.file?.problems.filter(({ path, question }) => !question && !problems.some((each) => each.path === path)) ?? [];
  return { ...host, ...last, problems: [...problems, ...earlier] };
}

function Fields({ settings }: FormProps<ReadSettings>): ReactNode {
  const { file, change } = useHost();
  const [isBrowsing, setBrowsing] = useState(false);
  const count = file?.detected?.files ?? 1;

  function choose(path?: string): void {
    setBrowsing(false);
    if (path) change([set(["path"], path)]);
  }

  return (
    <>
      <Section title="File" hint={count > 1 ? `${counted(count, "file")}, one after another` : "use * to read several"}>
        <Line>
          <TextSetting at="path" label="Path" placeholder="sales.csv, or months/*.csv" />
          <Button variant="outlined" sx={{ height: 34 }} onClick={() => setBrowsing(true)}>
            Browse…
          </Button>
        </Line>
      </Section>

      <Renamed settings={settings} />
      {settings.path && <TableLayoutFields settings={settings} />}
      <Columns settings={settings} />
      {isBrowsing && <FileBrowser onClose={choose} />}
    </>
  );
}

function Form({ settings }: FormProps<ReadSettings>): ReactNode {
  return (
    <HostContext value={useSteadyHost(!!settings.path)}>
      <Fields settings={settings} />
    </HostContext>
  );
}

export default { Icon: Description, help, Form } satisfies NodeView<ReadSettings>;
