import { Box, Stack, Typography } from "@mui/material";
import type { ReactNode } from "react";
import { listed } from "../../engine/message-text.ts";
import { useHost } from "../shared/form/context.tsx";
import { HelpText, Section } from "../shared/form/layout.tsx";
import { percentage } from "./counts.ts";
import type { FunnelSettings } from "./settings.ts";

interface BarProps {
  readonly name: string;
  /** Undefined until the step is counted. */
  readonly count?: number;
  readonly before?: number;
  readonly all?: number;
}

/** The paler part is those who got to the step before, and no further. */
function Bar({ name, count, before, all }: BarProps): ReactNode {
  const width = (part = 0): string => `${all && count !== undefined ? (100 * part) / all : 0}%`;
  const fill = { position: "absolute", inset: 0, borderRadius: 0.5, transition: "width 200ms" };
  const lost = count !== undefined && before ? before - count : 0;
  return (
    <Box component="li">
      <Stack direction="row" spacing={1} sx={{ alignItems: "baseline", fontVariantNumeric: "tabular-nums" }}>
        <Typography variant="body2" noWrap title={name} sx={{ minWidth: 0 }}>
          {name}
        </Typography>{" "}
        <Typography variant="caption" color="textSecondary" sx={{ flex: "1 0 auto" }}>
          {lost > 0 && `${percentage(lost, before ?? 0)} fewer`}
        </Typography>{" "}
        <Typography variant="body2" sx={{ fontWeight: 600 }}>
          {count?.toLocaleString("en") ?? "…"}
        </Typography>{" "}
        <Typography variant="body2" color="textSecondary" sx={{ flex: "0 0 42px", textAlign: "right" }}>
          {count !== undefined && all ? percentage(count, all) : ""}
        </Typography>
      </Stack>
      <Box aria-hidden sx={{ position: "relative", height: 10, mt: 0.25, borderRadius: 0.5, bgcolor: "action.hover" }}>
        <Box sx={{ ...fill, width: width(before), bgcolor: "var(--tint-strong)" }} />
        <Box sx={{ ...fill, width: width(count), minWidth: count ? 2 : 0, bgcolor: "primary.main" }} />
      </Box>
    </Box>
  );
}

export function Bars({ settings: { steps = [], partitionBy = [] } }: { settings: FunnelSettings }): ReactNode {
  const counts = useHost().probed?.[0]?.map(Number) ?? [];
  if (steps.length === 0) return null;
  return (
    <Section title="How many get there" hint={partitionBy.length ? `each ${listed(partitionBy)} once` : undefined}>
      <Stack component="ol" spacing={1} sx={{ m: 0, p: 0, listStyle: "none" }}>
        {steps.map(({ name }, index) => (
          <Bar
            key={index}
            name={name || `Step ${index + 1}`}
            count={counts[index]}
            before={counts[index - 1]}
            all={counts[0]}
          />
        ))}
      </Stack>
      {counts[0] === 0 && <HelpText>No row meets the first step.</HelpText>}
      {counts[0] === 1 && partitionBy.length === 0 && (
        <HelpText>All rows count as one user. Partition by the column that tells users apart.</HelpText>
      )}
    </Section>
  );
}
