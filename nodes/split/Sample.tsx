// A few of the column's values, each with the parts that it gives.
import { Box, Chip, Stack, Typography } from "@mui/material";
import type { ReactNode } from "react";
import { Section } from "../shared/form/layout.tsx";
import type { Separator } from "./parts.ts";
import { cut } from "./suggestions.ts";

const MOST_VALUES = 3;
const MOST_PARTS = 8;

interface SampleProps {
  readonly values: readonly string[];
  readonly separator: Separator;
  /** The number of columns, when the parts go into those. */
  readonly most?: number;
}

export function Sample({ values, separator, most }: SampleProps): ReactNode {
  const all = [...new Set(values)].map((value) => ({ value, parts: cut(value, separator, most) }));
  const divided = all.filter(({ value }) => cut(value, separator, 2).length > 1);
  if (all.length === 0) return null;
  return (
    <Section title="Sample" hint={divided.length ? undefined : "none of the first values has this separator"}>
      <Stack
        component="ul"
        spacing={1}
        sx={{ m: 0, p: 1.25, borderRadius: 1, bgcolor: "var(--tint)", listStyle: "none" }}
      >
        {(divided.length ? divided : all).slice(0, MOST_VALUES).map(({ value, parts }) => (
          <li key={value}>
            <Typography variant="caption" component="div" color="textSecondary" noWrap>
              {value}
            </Typography>
            <Box sx={{ display: "flex", flexWrap: "wrap", gap: 0.5, alignItems: "center" }}>
              {parts.slice(0, MOST_PARTS).map((part, index) => (
                <Chip
                  key={index}
                  size="small"
                  variant="outlined"
                  label={part || <i>null</i>}
                  sx={{ bgcolor: "background.paper", color: part ? undefined : "text.secondary" }}
                />
              ))}
              {parts.length > MOST_PARTS && (
                <Typography variant="caption">and {(parts.length - MOST_PARTS).toLocaleString("en")} more</Typography>
              )}
            </Box>
          </li>
        ))}
      </Stack>
    </Section>
  );
}
