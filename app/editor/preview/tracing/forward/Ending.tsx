import { Alert, Typography } from "@mui/material";
import type { ReactNode } from "react";
import type { JourneyStop } from "../../../../../schemas/journey.ts";
import { useOutputName } from "../output-names.ts";
import { Reasons } from "./Reasons.tsx";
import { RowLink } from "./RowLink.tsx";

/** A node that dropped the row, or past which it cannot be followed. */
export function Ending({ stop, isFirst }: { stop: JourneyStop; isFirst: boolean }): ReactNode {
  const { node, outcome, arrivals, outputs } = stop;
  const { name } = useOutputName(node);
  const isDropped = outcome === "dropped";
  const title = `${isDropped ? "Dropped by" : "Not followed past"} ${name}`;
  const rows = [...arrivals, ...outputs.map(({ output, rows }) => ({ output, row: rows[0]?.row ?? 1 }))];
  return (
    <Alert
      severity={isDropped ? "error" : "warning"}
      icon={false}
      role="group"
      aria-label={title}
      sx={{ "& > div": { flex: 1 } }}
    >
      <Typography component="h4" sx={{ fontWeight: 600, overflowWrap: "anywhere" }}>
        {title}
      </Typography>
      <Reasons stop={stop} />
      <div className="journey-links">
        <span>This row</span>
        {rows.map((each, place) => (
          <RowLink key={each.output} {...each} isNamed isFirst={isFirst && place === 0} />
        ))}
      </div>
    </Alert>
  );
}
