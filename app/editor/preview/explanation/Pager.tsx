import ChevronLeft from "@mui/icons-material/ChevronLeft";
import ChevronRight from "@mui/icons-material/ChevronRight";
import { Button, IconButton, Stack, Typography } from "@mui/material";
import type { ReactNode } from "react";

/** How many source rows are listed at a time. */
export const LISTED = 50;

export interface Paging {
  readonly offset: number;
  onPage(offset: number): void;
}

export function Pager({ count, offset, onPage }: Paging & { readonly count: number }): ReactNode {
  const last = Math.floor((count - 1) / LISTED) * LISTED;
  const number = (value: number): string => value.toLocaleString("en");
  if (last <= 0) return null;
  return (
    <Stack direction="row" sx={{ alignItems: "center", px: 0.5, borderTop: 1, borderColor: "divider" }}>
      <IconButton aria-label="Earlier sources" disabled={offset === 0} onClick={() => onPage(offset - LISTED)}>
        <ChevronLeft fontSize="small" />
      </IconButton>
      <Typography variant="caption" sx={{ flex: 1, textAlign: "center" }}>
        {number(offset + 1)} to {number(Math.min(count, offset + LISTED))} of {number(count)}
      </Typography>
      <IconButton aria-label="Later sources" disabled={offset >= last} onClick={() => onPage(offset + LISTED)}>
        <ChevronRight fontSize="small" />
      </IconButton>
      <Button sx={{ minWidth: 0 }} onClick={() => onPage(offset >= last ? 0 : last)}>
        {offset >= last ? "First" : "Last"}
      </Button>
    </Stack>
  );
}
