import {
  Alert,
  Button,
  Checkbox,
  Dialog,
  DialogActions,
  DialogContent,
  DialogTitle,
  FormControlLabel,
  Stack,
  TextField,
} from "@mui/material";
import { type ReactNode, useState } from "react";
import {
  type Connection,
  type KnownConnection,
  passwordVariable,
  SERVER_KINDS,
  type ServerKind,
  usesTls,
} from "../../../schemas/tables.ts";
import { BACKENDS } from "../../../engine/backends/registry.ts";
import { usualPort } from "../../../engine/backends/server-session.ts";
import { Fault, messageOf } from "../../../engine/errors.ts";
import { type ConnectionDraft, useHost } from "../form/context.tsx";
import { BaseInput, optionsOf, SelectInput } from "../form/inputs.tsx";
import { Line } from "../form/layout.tsx";

const KINDS = optionsOf(SERVER_KINDS, (kind) => BACKENDS[kind].title);
const BLANK = {
  name: "",
  kind: "postgres" as ServerKind,
  host: "",
  database: "",
  user: "",
  tls: undefined as boolean | undefined,
};

const KEPT_PASSWORDS = { environment: "Taken from the environment", typed: "As typed before" };

/** `onClose` gets the name of the connection that was saved. */
export function ConnectionDialog({
  known,
  onClose,
}: {
  known?: KnownConnection;
  onClose(name?: string): void;
}): ReactNode {
  const { servers } = useHost();
  const [fields, setFields] = useState({ ...BLANK, ...known, port: String(known?.port ?? ""), password: "" });
  const [outcome, setOutcome] = useState<{
    severity: "info" | "success" | "warning" | "error";
    text: string;
    consent?: Connection;
  }>();
  const { name, kind, host, port, database, user, tls, password } = fields;
  const change = (changed: Partial<typeof fields>): void => {
    setFields({ ...fields, ...changed });
    setOutcome(undefined);
  };
  const text = (
    key: "name" | "host" | "port" | "database" | "user",
    label: string,
    placeholder?: string,
    width?: number,
  ): ReactNode => (
    <BaseInput
      {...{ label, placeholder, width }}
      value={fields[key]}
      onChange={({ target }) => change({ [key]: target.value })}
    />
  );

  const draft: ConnectionDraft = {
    connection: {
      name: name.trim(),
      kind,
      host: host.trim(),
      port: port.trim() ? Number(port) : undefined,
      database,
      user,
      tls,
    },
    replaces: known?.name,
    password: password || undefined,
  };
  function fail(error: unknown): void {
    const consent = error instanceof Fault ? error.problems[0]?.consent : undefined;
    setOutcome({ severity: consent ? "warning" : "error", text: messageOf(error), consent });
  }
  const consent = outcome?.consent;
  function test(): void {
    setOutcome({ severity: "info", text: "Connecting…" });
    servers.test(draft).then((server) => setOutcome({ severity: "success", text: `Connected to ${server}.` }), fail);
  }
  const isFilled = [name, host, database, user].every((value) => value.trim());

  return (
    <Dialog open fullWidth maxWidth="sm" onClose={() => onClose()}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          servers.save(draft).then(() => onClose(name.trim()), fail);
        }}
      >
        <DialogTitle>{known ? "Edit the connection" : "New connection"}</DialogTitle>
        <DialogContent>
          <Stack spacing={2} sx={{ pt: 1 }}>
            <Line>
              {text("name", "Name", "warehouse")}
              <SelectInput
                label="Kind"
                width={160}
                value={kind}
                options={KINDS}
                onChange={(chosen) => change({ kind: chosen })}
              />
            </Line>
            <Line>
              {text("host", "Host", "db.example.com")}
              {text("port", "Port", String(usualPort(fields)), 160)}
            </Line>
            <Line>
              {text("database", BACKENDS[kind].connection.databaseLabel)}
              {text("user", "User")}
            </Line>
            <TextField
              label="Password"
              type="password"
              autoComplete="off"
              autoFocus={!!known}
              value={password}
              placeholder={known?.passwordFrom && KEPT_PASSWORDS[known.passwordFrom]}
              onChange={({ target }) => change({ password: target.value })}
              helperText={`Never saved: it is kept in memory until Mullion stops. Or set ${passwordVariable(name.trim() || "name")}.`}
              slotProps={{ inputLabel: { shrink: true } }}
            />
            <FormControlLabel
              label="Use TLS, and check the server's certificate"
              control={
                <Checkbox
                  checked={usesTls({ host: host.trim(), tls })}
                  onChange={(_, checked) => change({ tls: checked })}
                />
              }
            />
            {known && name.trim() !== known.name && (
              <Alert severity="warning">Other nodes and projects that use {known.name} will need the new name.</Alert>
            )}
            {outcome && (
              <Alert
                severity={outcome.severity}
                sx={{ overflowWrap: "anywhere" }}
                action={
                  consent && (
                    <Button
                      color="inherit"
                      sx={{ whiteSpace: "nowrap" }}
                      onClick={() => servers.consent(consent).then(test, fail)}
                    >
                      Send it
                    </Button>
                  )
                }
              >
                {outcome.text}
              </Alert>
            )}
          </Stack>
        </DialogContent>
        <DialogActions>
          <Button sx={{ mr: "auto" }} disabled={!isFilled || outcome?.severity === "info"} onClick={test}>
            Test connection
          </Button>
          <Button onClick={() => onClose()}>Cancel</Button>
          <Button type="submit" variant="contained" disabled={!isFilled}>
            Save connection
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}
