import { Box, Typography } from "@mui/material";
import type { ReactNode } from "react";

export interface Figure {
  readonly label: string;
  readonly value: string;
  readonly color?: string;
}

/** A few counts or totals, side by side. */
export function Figures({ figures }: { figures: readonly Figure[] }): ReactNode {
  return (
    <Box component="dl" sx={{ display: "flex", gap: 1, m: 0, p: 1.25, borderRadius: 1, bgcolor: "var(--tint)" }}>
      {figures.map(({ label, value, color }) => (
        <Box key={label} sx={{ flex: "1 1 auto", textAlign: "center", overflowWrap: "anywhere" }}>
          <Typography component="dt" variant="caption" color="textSecondary">
            {label}
          </Typography>
          <Typography component="dd" color={color} sx={{ m: 0, fontWeight: 600 }}>
            {value}
          </Typography>
        </Box>
      ))}
    </Box>
  );
}
