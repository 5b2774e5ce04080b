import { Box, Typography } from "@mui/material";
import type { ReactNode } from "react";
import { useHost } from "../shared/form/context.tsx";
import { Section } from "../shared/form/layout.tsx";
import type { FormProps } from "../shared/view.ts";
import type { JoinSettings } from "./settings.ts";

/** The probe's one row. */
export function useCounts(): Partial<Record<"once" | "never" | "several" | "used" | "unused", number>> {
  const [once, never, several, used, unused] = (useHost().probed?.[0] ?? []).map((cell) =>
    cell === null ? undefined : Number(cell),
  );
  return { once, never, several, used, unused };
}

export function Counts({ settings: { asOf, oneToOne } }: FormProps<JoinSettings>): ReactNode {
  const { once, never, several, used, unused } = useCounts();
  if (once === undefined) return null;
  const lines: readonly (readonly [count: number | undefined, label: string, isNotable: boolean])[] = oneToOne
    ? [
        [once, "Left rows with a partner", false],
        [never, "Left rows without one", true],
        [used, "Right rows with a partner", false],
        [unused, "Right rows without one", true],
      ]
    : [
        [once, asOf ? "Left rows that match" : "Left rows that match one row", false],
        [several, asOf ? "Left rows whose nearest rows tie" : "Left rows that match several rows", true],
        [never, "Left rows that match nothing", true],
        [used, "Right rows that are matched", false],
        [unused, "Right rows that nothing matches", false],
      ];
  return (
    <Section title="Matches" hint="counted on all rows">
      <Box
        component="dl"
        sx={{
          display: "grid",
          gridTemplateColumns: "1fr auto",
          rowGap: 0.5,
          p: 1.25,
          borderRadius: 1,
          bgcolor: "var(--tint)",
        }}
      >
        {lines.map(
          ([count, label, isNotable]) =>
            count !== undefined && (
              <Typography
                key={label}
                component="div"
                color={isNotable && count ? "warning" : undefined}
                sx={{ display: "contents" }}
              >
                <dt>{label}</dt>
                <Box component="dd" sx={{ m: 0, fontWeight: 600, textAlign: "right" }}>
                  {count.toLocaleString("en")}
                </Box>
              </Typography>
            ),
        )}
      </Box>
    </Section>
  );
}
