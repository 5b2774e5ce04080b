import Power from "@mui/icons-material/PowerSettingsNew";
import { Alert, IconButton, Tooltip } from "@mui/material";
import { memo, type ReactNode } from "react";
import type { NodeAnalysis } from "../../../engine/graph/node-analysis.ts";
import { listed } from "../../../engine/message-text.ts";
import { portsInUse } from "../canvas/flow.ts";
import { switchSelected } from "../state/node-actions.ts";

export const DisableButton = memo(function DisableButton({ isOff }: { isOff: boolean }): ReactNode {
  return (
    <Tooltip title={isOff ? "Enable node" : "Disable node"}>
      <IconButton color={isOff ? "warning" : "default"} onClick={switchSelected}>
        <Power fontSize="small" />
      </IconButton>
    </Tooltip>
  );
});

function effectOf(analysis: NodeAnalysis): string {
  const { definition } = analysis;
  if (definition?.sink) return "a run writes nothing here";
  const [first, second] = definition?.inputs ?? [];
  const rows = first && second ? `the rows of ${first.label}` : "its input's rows";
  const others = portsInUse(analysis)
    .slice(1)
    .map(({ label }) => label);
  const empty = others.length ? `, and no rows leave by ${listed(others, "or")}` : "";
  return `${rows} pass through unchanged${empty}`;
}

export function DisabledNotice({ analysis }: { analysis: NodeAnalysis }): ReactNode {
  return (
    <Alert severity="warning" icon={false} sx={{ mx: 2, mt: 1, py: 0, flexShrink: 0 }}>
      Disabled: {effectOf(analysis)}.
    </Alert>
  );
}
