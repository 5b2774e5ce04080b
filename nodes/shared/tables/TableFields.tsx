import Edit from "@mui/icons-material/EditOutlined";
import { Button, IconButton, Tooltip } from "@mui/material";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { type KnownConnection, passwordVariable, type TableSettings } from "../../../schemas/tables.ts";
import { BACKENDS } from "../../../engine/backends/registry.ts";
import { set } from "../../../engine/document/changes.ts";
import { messageOf } from "../../../engine/errors.ts";
import { useForm, useHost, useProblems } from "../form/context.tsx";
import { ChoiceSetting, TextSetting } from "../form/fields.tsx";
import { AddButton, Line, Messages, Section } from "../form/layout.tsx";
import { ConnectionDialog } from "./ConnectionDialog.tsx";
import { TableBrowser } from "./TableBrowser.tsx";

function ConnectionField({ name }: { name: string | undefined }): ReactNode {
  const { servers } = useHost();
  const { change } = useForm();
  const [editing, setEditing] = useState<{ known?: KnownConnection }>();
  const connections = useQuery({ queryKey: ["connections"], queryFn: () => servers.connections() });
  const { data: all = [], error } = connections;
  const problems = useProblems("connection");
  const wantsPassword = problems.some(({ message }) => name && message.includes(passwordVariable(name)));
  const consent = problems.find((problem) => problem.consent)?.consent;
  const [consentError, setConsentError] = useState<string>();
  const known = all.find((each) => each.name === name);
  const options = Object.fromEntries(all.map((each) => [each.name, `${each.name} (${BACKENDS[each.kind].title})`]));
  function close(saved?: string): void {
    setEditing(undefined);
    if (saved === undefined) return;
    void connections.refetch();
    if (saved !== name) change([set(["connection"], saved)]);
  }
  return (
    <Line>
      <ChoiceSetting at="connection" label="Connection" options={options} />
      <Tooltip title="Edit the connection, or type its password">
        <span>
          <IconButton aria-label="Edit the connection" disabled={!known} onClick={() => setEditing({ known })}>
            <Edit fontSize="small" />
          </IconButton>
        </span>
      </Tooltip>
      <AddButton aria-label="New connection" onClick={() => setEditing({})}>
        New
      </AddButton>
      {consent && (
        <Button
          variant="contained"
          sx={{ order: 2 }}
          onClick={() => servers.consent(consent).catch((failure: unknown) => setConsentError(messageOf(failure)))}
        >
          Send it to {consent.host}
        </Button>
      )}
      {consent && consentError && <Messages problems={[{ path: "", severity: "error", message: consentError }]} />}
      {known && wantsPassword && (
        <Button variant={consent ? "text" : "contained"} sx={{ order: 2 }} onClick={() => setEditing({ known })}>
          Enter the password
        </Button>
      )}
      {error && !name && <Messages problems={[{ path: "", severity: "error", message: error.message }]} />}
      {editing && <ConnectionDialog known={editing.known} onClose={close} />}
    </Line>
  );
}

export function TableFields({
  settings: { connection, schema },
  children,
}: {
  settings: TableSettings;
  children?: ReactNode;
}): ReactNode {
  const { change } = useForm();
  const [isBrowsing, setBrowsing] = useState(false);
  function close(choice?: { schema: string; table: string }): void {
    setBrowsing(false);
    if (choice) change([set(["schema"], choice.schema), set(["table"], choice.table)]);
  }
  return (
    <Section title="Table">
      <ConnectionField name={connection} />
      <Line>
        <TextSetting at="schema" label="Schema" placeholder="default" width={104} />
        <TextSetting at="table" label="Table name" />
        <Button variant="outlined" disabled={!connection} onClick={() => setBrowsing(true)}>
          Browse…
        </Button>
      </Line>
      {children}
      {isBrowsing && connection && <TableBrowser connection={connection} schema={schema} onClose={close} />}
    </Section>
  );
}
