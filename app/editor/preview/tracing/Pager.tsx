import ChevronLeft from "@mui/icons-material/ChevronLeft";
import ChevronRight from "@mui/icons-material/ChevronRight";
import FirstPage from "@mui/icons-material/FirstPage";
import LastPage from "@mui/icons-material/LastPage";
import { IconButton, Stack, Typography } from "@mui/material";
import type { ReactNode } from "react";
import { LISTED } from "./queries.ts";

interface PagerProps {
  readonly count: number;
  readonly offset: number;
  onPage(offset: number): void;
}

export function Pager({ count, offset, onPage }: PagerProps): ReactNode {
  const last = Math.floor((count - 1) / LISTED) * LISTED;
  if (last <= 0) return null;
  const number = (value: number): string => value.toLocaleString("en");
  function button(label: string, Icon: typeof FirstPage, wanted: number): ReactNode {
    const next = Math.max(0, Math.min(last, wanted));
    // Not `disabled`, which would drop the focus at either end.
    return (
      <IconButton
        aria-label={label}
        aria-disabled={next === offset}
        onClick={() => onPage(next)}
        sx={{ p: 0.25, "&[aria-disabled=true]": { color: "action.disabled", cursor: "default" } }}
      >
        <Icon fontSize="small" />
      </IconButton>
    );
  }
  return (
    <Stack direction="row" sx={{ alignItems: "center" }}>
      <Typography variant="caption" color="textSecondary" aria-live="polite" sx={{ flex: 1 }}>
        {number(offset + 1)} to {number(Math.min(count, offset + LISTED))}
      </Typography>
      {button("First rows", FirstPage, 0)}
      {button("Earlier rows", ChevronLeft, offset - LISTED)}
      {button("Later rows", ChevronRight, offset + LISTED)}
      {button("Last rows", LastPage, last)}
    </Stack>
  );
}
