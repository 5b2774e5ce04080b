import { Box, Button, CircularProgress, Stack, ToggleButton, ToggleButtonGroup, Typography } from "@mui/material";
import type { ReactNode } from "react";
import { useShallow } from "zustand/react/shallow";
import { blockers, lineage } from "../../../engine/graph/findings.ts";
import type { NodeAnalysis } from "../../../engine/graph/node-analysis.ts";
import { namesOf } from "../../../engine/plan/types.ts";
import { counted } from "../../../engine/words.ts";
import { portsInUse } from "../canvas/flow.ts";
import { labelOf } from "../canvas/status.ts";
import { ProblemList } from "../shell/ProblemList.tsx";
import { type Answer, currentAnswer, retryPreview, showPort, type Target, usePreview } from "../state/preview.ts";
import { type EditorState, isReadOnly, selectedNode, useEditor } from "../state/store.ts";
import { DownloadMenu } from "./DownloadMenu.tsx";
import { RowsGrid } from "./RowsGrid.tsx";

function Note({ children }: { children: ReactNode }): ReactNode {
  return (
    <Stack
      spacing={1.5}
      sx={{
        m: "auto",
        p: 2,
        maxWidth: 640,
        maxHeight: "100%",
        overflowY: "auto",
        alignItems: "center",
        color: "text.secondary",
      }}
    >
      {children}
    </Stack>
  );
}

function NoRows({ selected }: { selected: NodeAnalysis | undefined }): ReactNode {
  const analysis = useEditor((state) => state.analysis);
  if (useEditor(isReadOnly)) return <Note>A project from a newer Mullion is not run.</Note>;
  if (!selected) return <Note>Select a node to see its rows.</Note>;
  if (selected.state === "waiting") return <Note>Reading the file…</Note>;
  if (selected.state === "unset") return <Note>Fill in this node&apos;s settings to see its rows.</Note>;
  return (
    <Note>
      <span>
        {selected.state === "blocked"
          ? "This node is blocked by one before it."
          : "There are no rows until this is put right."}
      </span>
      <ProblemList problems={blockers(lineage(analysis, [selected.node.id]))} />
    </Note>
  );
}

function newColumnsOf({ analysis }: EditorState, answer: Answer | undefined): string[] {
  const inputs = analysis.nodes.get(answer?.target.output.node ?? "")?.inputs ?? [];
  const old = new Set(namesOf(inputs[0] ?? answer?.page?.columns ?? []));
  return namesOf(answer?.page?.columns ?? []).filter((name) => !old.has(name));
}

function Rows({ answer, isStale }: { answer: Answer | undefined; isStale: boolean }): ReactNode {
  const newColumns = useEditor(useShallow((state) => newColumnsOf(state, answer)));
  if (answer?.page)
    return (
      <Box
        sx={{
          flex: 1,
          minHeight: 0,
          opacity: isStale ? 0.45 : 1,
          transition: isStale ? "opacity 0.1s 0.15s" : undefined,
        }}
      >
        <RowsGrid request={answer.request} page={answer.page} newColumns={newColumns} />
      </Box>
    );
  if (!answer || isStale) return <Note>Computing the rows…</Note>;
  return (
    <Note>
      {answer.problems.length ? <ProblemList problems={answer.problems} /> : <span>{answer.failure}</span>}
      {answer.problems.length === 0 && <Button onClick={retryPreview}>Try again</Button>}
    </Note>
  );
}

function PortChoice({ selected, target }: { selected: NodeAnalysis; target: Target }): ReactNode {
  const outputs = portsInUse(selected);
  if (outputs.length < 2 || target.isInput) return null;
  return (
    <ToggleButtonGroup exclusive color="primary" aria-label="Output" value={target.output.port ?? ""}>
      {outputs.map(({ name, label }) => (
        <ToggleButton
          key={label}
          value={name ?? ""}
          onClick={() => showPort({ node: selected.node.id, port: name })}
          sx={{ py: 0, px: 1 }}
        >
          {label}
        </ToggleButton>
      ))}
    </ToggleButtonGroup>
  );
}

export function PreviewPanel(): ReactNode {
  const selected = useEditor(selectedNode);
  const preview = usePreview();
  const { target, answer } = preview;
  const current = target && currentAnswer(preview);
  const isBusy = target ? !current : selected?.state === "waiting";
  return (
    <Stack
      component="section"
      aria-label="Preview"
      aria-busy={isBusy}
      className="nokey"
      tabIndex={-1}
      sx={{ height: "100%", outline: 0 }}
    >
      <Stack
        direction="row"
        spacing={1.5}
        sx={{
          alignItems: "center",
          height: 36,
          px: 1.5,
          flexShrink: 0,
          borderBottom: 1,
          borderColor: "divider",
          whiteSpace: "nowrap",
        }}
      >
        <Typography variant="subtitle2" component="h2" noWrap>
          {selected && target ? `Rows ${target.isInput ? "going into" : "of"} ${labelOf(selected)}` : "Rows"}
        </Typography>
        {selected && target && <PortChoice selected={selected} target={target} />}
        {target?.isInput && (
          <Typography variant="caption" color="warning" noWrap>
            {selected?.state === "unset"
              ? "Fill in the form to see the result."
              : "Fix the errors in the form to see the result."}
          </Typography>
        )}
        <Box sx={{ flex: 1 }} />
        {isBusy && <CircularProgress size={14} aria-label="Computing" />}
        <Typography role="status" variant="caption" color="textSecondary">
          {current?.page &&
            `${counted(current.page.rowCount, "row")}, ${counted(current.page.columns.length, "column")}`}
        </Typography>
        {selected && target && !target.isInput && <DownloadMenu answer={current} name={labelOf(selected)} />}
      </Stack>
      {target ? <Rows answer={answer} isStale={!current} /> : <NoRows selected={selected} />}
    </Stack>
  );
}
