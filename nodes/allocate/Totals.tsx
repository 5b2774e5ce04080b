import { Box } from "@mui/material";
import type { ReactNode } from "react";
import { counted } from "../../engine/message-text.ts";
import { useHost } from "../shared/form/context.tsx";
import { type Figure, Figures } from "../shared/form/Figures.tsx";
import { readTotals } from "./totals.ts";

/** With every digit, which a JavaScript number would not keep. A duration stays as it is. */
const withCommas = (amount: string): string =>
  amount.replace(/^\d+(?=\.|$)/, (digits) => BigInt(digits).toLocaleString("en"));

const figure = (
  name: string,
  { amount, rowCount }: { amount?: string; rowCount?: number } = {},
  color?: string,
): Figure => ({
  label: rowCount ? `${name}, in ${counted(rowCount, "row")}` : name,
  value: amount === undefined ? "–" : withCommas(amount),
  color: rowCount ? color : undefined,
});

/** It keeps its room while they are not known, so that the fields under it stay put. */
export function Totals(): ReactNode {
  const [cells] = useHost().probed ?? [];
  const totals = cells && readTotals(cells);
  return (
    <Box component="section" aria-label="Totals">
      <Figures
        figures={[
          figure("Allocated", { amount: totals?.allocated }),
          figure("Unmet", totals?.unmet, "warning"),
          figure("Unused", totals?.unused),
        ]}
      />
    </Box>
  );
}
