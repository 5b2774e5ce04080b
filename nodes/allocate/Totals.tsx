import { Box, Typography } from "@mui/material";
import type { ReactNode } from "react";
import { counted } from "../../engine/message-text.ts";
import { useHost } from "../shared/form/context.tsx";
import { Section } from "../shared/form/layout.tsx";
import { readTotals } from "./totals.ts";

/** With every digit, which a JavaScript number would not keep. A duration stays as it is. */
const withCommas = (amount: string): string =>
  amount.replace(/^\d+(?=\.|$)/, (digits) => BigInt(digits).toLocaleString("en"));

export function Totals(): ReactNode {
  const [cells] = useHost().probed ?? [];
  if (!cells) return null;
  const { allocated, unmet, unused } = readTotals(cells);
  const totals: { label: string; amount: string; rowCount?: number; color?: string }[] = [
    { label: "Allocated", amount: allocated },
    { label: "Unmet", ...unmet, color: unmet.rowCount ? "warning" : undefined },
    { label: "Unused", ...unused },
  ];
  return (
    <Section title="Totals" hint="of all rows">
      <Box
        component="dl"
        sx={{ display: "flex", flexWrap: "wrap", gap: 1, p: 1, borderRadius: 1, bgcolor: "var(--tint)" }}
      >
        {totals.map(({ label, amount, rowCount, color }) => (
          <Box key={label} sx={{ flex: "1 1 auto", textAlign: "center", overflowWrap: "anywhere" }}>
            <Typography component="dt" variant="caption" color="textSecondary">
              {label}
            </Typography>
            <Typography component="dd" color={color} sx={{ m: 0, fontWeight: 600 }}>
              {withCommas(amount)}
            </Typography>
            {!!rowCount && (
              <Typography component="dd" variant="caption" color="textSecondary" sx={{ m: 0 }}>
                in {counted(rowCount, "row")}
              </Typography>
            )}
          </Box>
        ))}
      </Box>
    </Section>
  );
}
