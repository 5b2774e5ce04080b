import ArrowBack from "@mui/icons-material/ArrowBack";
import Close from "@mui/icons-material/Close";
import { Alert, IconButton, Stack, Tooltip, Typography } from "@mui/material";
import type { KeyboardEvent, ReactNode } from "react";
import { type TraceView, useTrace } from "../../state/trace.ts";
import { goBack, leaveTrace } from "./focus.ts";
import { JourneyView } from "./forward/JourneyView.tsx";
import { WHERE_TO } from "./RowsTable.tsx";
import { Trail } from "./Trail.tsx";
import { ValueTrace } from "./ValueTrace.tsx";
import "./tracing.css";

const KEYS: Readonly<Record<string, () => void>> = { Escape: leaveTrace, Backspace: () => goBack() };

function onKeyDown(event: KeyboardEvent): void {
  const run = KEYS[event.key];
  if (!run) return;
  event.preventDefault();
  run();
}

export function TracePanel({ view }: { view: TraceView }): ReactNode {
  const hasTrail = useTrace(({ trail }) => trail.length > 0);
  const isRenewed = useTrace((trace) => trace.isRenewed);
  return (
    <Stack
      component="aside"
      aria-label="Trace"
      className="nokey"
      data-trace
      tabIndex={-1}
      onKeyDown={onKeyDown}
      sx={{ position: "absolute", inset: 0, outline: 0, contain: "strict", bgcolor: "background.paper" }}
    >
      <Stack
        direction="row"
        spacing={0.5}
        sx={{ alignItems: "center", height: 37, flexShrink: 0, pl: 2, pr: 1, borderBottom: 1, borderColor: "divider" }}
      >
        <Typography component="h2" variant="subtitle2" noWrap sx={{ flex: 1 }}>
          {view.kind === "journey" ? WHERE_TO : "Where did this value come from?"}
        </Typography>
        {hasTrail && (
          <Tooltip describeChild title="Back one step (Backspace)">
            <IconButton aria-label="Back one step" onClick={() => goBack()}>
              <ArrowBack fontSize="small" />
            </IconButton>
          </Tooltip>
        )}
        <Tooltip describeChild title="Back to the form (Esc)">
          <IconButton aria-label="Close the trace" onClick={leaveTrace}>
            <Close fontSize="small" />
          </IconButton>
        </Tooltip>
      </Stack>
      {isRenewed && (
        <Alert severity="warning" icon={false} sx={{ mx: 2, mt: 1, py: 0, flexShrink: 0 }}>
          A file or a node has changed. This is row {view.row.toLocaleString("en")} as it is now, which may not be the
          row that you chose.
        </Alert>
      )}
      <Trail />
      {view.kind === "journey" ? <JourneyView start={view} /> : <ValueTrace view={view} />}
    </Stack>
  );
}
