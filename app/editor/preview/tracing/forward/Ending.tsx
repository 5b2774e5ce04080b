import { Alert, Stack, Typography } from "@mui/material";
import type { ReactNode } from "react";
import type { JourneyStop } from "../../../../../schemas/journey.ts";
import { shownMessage } from "../../../state/messages.ts";
import { useOutputName } from "../output-names.ts";
import { RowLink } from "./RowLink.tsx";

/** A node that dropped the row, or past which it cannot be followed. */
export function Ending({ stop, isFirst }: { stop: JourneyStop; isFirst: boolean }): ReactNode {
  const { node, outcome, reason = "", arrivals, outputs } = stop;
  const { label } = useOutputName(node);
  const isDropped = outcome === "dropped";
  const title = `${isDropped ? "Dropped by" : "Not followed past"} ${label}`;
  const rows = [...arrivals, ...outputs.map(({ output, rows }) => ({ output, row: rows[0]?.row ?? 1 }))];
  return (
    <Alert severity={isDropped ? "error" : "warning"} icon={false} role="group" aria-label={title}>
      <Typography component="h4" sx={{ fontWeight: 600, overflowWrap: "anywhere" }}>
        {title} <span className="trace-blank">{node}</span>
      </Typography>
      {/* A space too many may be the whole reason. */}
      <Typography color="textPrimary" sx={{ my: 0.5, whiteSpace: "pre-wrap", overflowWrap: "anywhere" }}>
        {isDropped ? reason : shownMessage(node, reason)}
      </Typography>
      <Stack direction="row" useFlexGap sx={{ flexWrap: "wrap", columnGap: 2 }}>
        {rows.map((each, place) => (
          <RowLink key={each.output} {...each} isNamed isFirst={isFirst && place === 0} />
        ))}
      </Stack>
    </Alert>
  );
}
