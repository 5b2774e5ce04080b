import { Box, Typography } from "@mui/material";
import type { ReactNode } from "react";
import { counted } from "../../engine/message-text.ts";
import { useHost } from "../shared/form/context.tsx";
import { readTotals } from "./totals.ts";

/** With every digit, which a JavaScript number would not keep. A duration stays as it is. */
const withCommas = (amount: string): string =>
  amount.replace(/^\d+(?=\.|$)/, (digits) => BigInt(digits).toLocaleString("en"));

function Total({
  label,
  amount,
  rowCount,
  color,
}: {
  label: string;
  amount?: string;
  rowCount?: number;
  color?: string;
}): ReactNode {
  return (
    <Box sx={{ flex: "1 1 auto", textAlign: "center", overflowWrap: "anywhere" }}>
      <Typography component="dt" variant="caption" color="textSecondary">
        {rowCount ? `${label}, in ${counted(rowCount, "row")}` : label}
      </Typography>
      <Typography component="dd" color={rowCount ? color : undefined} sx={{ m: 0, fontWeight: 600 }}>
        {amount === undefined ? "–" : withCommas(amount)}
      </Typography>
    </Box>
  );
}

/** It keeps its room while they are not known, so that the fields under it stay put. */
export function Totals(): ReactNode {
  const [cells] = useHost().probed ?? [];
  const totals = cells && readTotals(cells);
  return (
    <Box component="section" aria-label="Totals">
      <Box component="dl" sx={{ display: "flex", gap: 1, m: 0, p: 1, borderRadius: 1, bgcolor: "var(--tint)" }}>
        <Total label="Allocated" amount={totals?.allocated} />
        <Total label="Unmet" {...totals?.unmet} color="warning" />
        <Total label="Unused" {...totals?.unused} />
      </Box>
    </Box>
  );
}
