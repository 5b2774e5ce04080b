// What a node's form says about the step that it was imported from.
import { Alert, AlertTitle, Button } from "@mui/material";
import type { ReactNode } from "react";
import { stringify } from "yaml";
import { ORIGINAL_KEY, originalType, REPORT_KEY } from "../../../schemas/import.ts";
import type { ProjectNode } from "../../../schemas/project.ts";
import { printJson } from "../../../engine/document/json.ts";
import { Section } from "../../../nodes/shared/form/layout.tsx";
import { reportIn } from "../../import/report.ts";
import { searchToAdd } from "../state/node-actions.ts";
import { isReadOnly, useEditor } from "../state/store.ts";
import { Code } from "./Code.tsx";

export function ImportNotes({ node }: { node: ProjectNode }): ReactNode {
  const report = reportIn(useEditor(({ history }) => history.present[REPORT_KEY]));
  const readOnly = useEditor(isReadOnly);
  const step = report?.steps.find((each) => each.node === node.id);
  const isPlaceholder = !!originalType(node);
  const notes = step && (isPlaceholder || step.outcome !== "not converted") ? step.notes : [];
  return (
    <>
      {notes.length > 0 && (
        <Alert severity="info" role="note" sx={{ py: 0, overflowWrap: "anywhere" }}>
          <AlertTitle>{isPlaceholder ? "Why it was not converted" : "How it differs from the original"}</AlertTitle>
          {notes.map((note) => (
            <div key={note}>{note}</div>
          ))}
        </Alert>
      )}
      {isPlaceholder && !readOnly && (
        <Button variant="contained" sx={{ alignSelf: "start" }} onClick={() => searchToAdd({ replaces: node.id })}>
          Replace with a node…
        </Button>
      )}
    </>
  );
}

export function OriginalSettings({ node }: { node: ProjectNode }): ReactNode {
  const original = node[ORIGINAL_KEY];
  return (
    original !== undefined && (
      <Section title="Original settings">
        <Code text={stringify(JSON.parse(printJson(original)), { lineWidth: 0 })} />
      </Section>
    )
  );
}
