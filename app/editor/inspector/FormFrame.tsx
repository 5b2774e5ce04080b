import { Alert } from "@mui/material";
import { type ReactNode, useCallback, useState } from "react";
import { type FormHost, HostContext } from "../../../nodes/shared/form/context.tsx";
import { complain } from "../state/dialogs.ts";
import { chooseFiles, copyIn, fromProjectFolder } from "../state/node-actions.ts";
import { server } from "../state/server.ts";
import { useEditor } from "../state/store.ts";

async function listFiles(): Promise<string[]> {
  const files = await server.files().catch(complain);
  return files?.data.map(fromProjectFolder) ?? [];
}

async function chooseFile(): Promise<string | undefined> {
  const [file] = await chooseFiles(false);
  const path = file && (await copyIn(file));
  return path && fromProjectFolder(path);
}

type FormFrameProps = Omit<FormHost, "claim" | "environment" | "listFiles" | "chooseFile"> & { children: ReactNode };

/** Hosts a form. A problem that no field on screen shows is listed above it, so that none is hidden. */
export function FormFrame({ children, ...host }: FormFrameProps): ReactNode {
  const [claimed, setClaimed] = useState<readonly { path: string }[]>([]);
  const claim = useCallback((path: string) => {
    const entry = { path };
    setClaimed((entries) => [...entries, entry]);
    return () => setClaimed((entries) => entries.filter((each) => each !== entry));
  }, []);
  const environment = useEditor(({ analysis }) => analysis.environment);
  const shown = new Set(claimed.map(({ path }) => path));
  return (
    <HostContext value={{ ...host, claim, environment, listFiles, chooseFile }}>
      {host.problems
        .filter(({ path }) => !shown.has(path))
        .map(({ severity, message }, index) => (
          <Alert key={index} severity={severity} sx={{ py: 0, overflowWrap: "anywhere" }}>
            {message}
          </Alert>
        ))}
      {children}
    </HostContext>
  );
}
