import { Box, Button, Popover, Stack, Typography } from "@mui/material";
import { type KeyboardEvent, type ReactNode, useEffect, useState } from "react";
import type { Explanation } from "../../../../schemas/insights.ts";
import { counted } from "../../../../engine/message-text.ts";
import { http } from "../../state/http-client.ts";
import type { PreviewTarget } from "../../state/preview.ts";
import { useViewQuery } from "../../state/useViewQuery.ts";
import { useCells } from "../cells.ts";
import { InputTables } from "./InputTables.tsx";
import { LISTED } from "./Pager.tsx";
import { WindowSources } from "./WindowSources.tsx";

const PAUSE_MS = 30;
const TWO_LINES = {
  display: "-webkit-box",
  WebkitBoxOrient: "vertical",
  WebkitLineClamp: 2,
  overflow: "hidden",
  lineHeight: "15px",
};

const STEPS: Readonly<Record<string, number>> = { ArrowUp: -1, ArrowDown: 1, Home: -Infinity, End: Infinity };

function moveAmongSources(event: KeyboardEvent): void {
  const step = STEPS[event.key];
  if (!step) return;
  event.preventDefault();
  const items = [...event.currentTarget.querySelectorAll<HTMLElement>("[data-source]:not([aria-disabled=true])")];
  const place = items.indexOf(event.target as HTMLElement) + step;
  items[Math.max(0, Math.min(items.length - 1, place))]?.focus();
}

const sourceCount = (explanation: Explanation): number =>
  "inputs" in explanation ? explanation.inputs.reduce((sum, { count }) => sum + count, 0) : explanation.count;

interface ExplanationBarProps {
  readonly target: PreviewTarget;
  readonly rowCount: number;
  /** The columns that can be explained. */
  readonly explained: readonly string[];
  /** Whether those are all the columns, and so are not tinted. */
  readonly isEvery: boolean;
}

export function ExplanationBar({ target, rowCount, explained, isEvery }: ExplanationBarProps): ReactNode {
  const focus = useCells((state) => state.focus);
  const shown = useCells((state) => state.shown);
  const picked = focus && explained.includes(focus.column) && focus.row <= rowCount ? focus : undefined;
  const cell = picked && JSON.stringify([target.key, picked]);
  const [paging, setPaging] = useState({ cell, offset: 0 });
  const [list, setList] = useState<{ cell?: string; anchor: HTMLElement }>();
  const anchor = list?.cell === cell ? list?.anchor : undefined;
  const offset = paging.cell === cell ? paging.offset : 0;
  const parameters = picked && { ...picked, offset, limit: LISTED, shown };
  const query = useViewQuery(target, "explanation", parameters, http.explain, {
    pauseMs: PAUSE_MS,
    meta: { cell },
    // Scrolling and paging ask again about the same cell, whose explanation stays on screen meanwhile.
    placeholderData: (previous, earlier) => (earlier?.meta?.cell === cell ? previous : undefined),
  });
  const { data: explanation } = query;
  const count = explanation ? sourceCount(explanation) : 0;
  const pages = { offset, onPage: (next: number) => setPaging({ cell, offset: next }) };
  const prompt = `Click a value${isEvery ? "" : " in a tinted column"} to see the rows that it came from.`;
  const error = query.isFetching ? null : query.error;
  useEffect(() => {
    useCells.setState({ sourceRows: new Set(explanation && "lit" in explanation ? explanation.lit : []) });
    return () => useCells.setState({ sourceRows: new Set() });
  }, [explanation]);

  return (
    <Stack
      component="section"
      aria-label="Explanation"
      direction="row"
      spacing={1}
      sx={{
        alignItems: "center",
        height: 32,
        px: 1.5,
        flexShrink: 0,
        borderTop: 1,
        borderColor: "divider",
        bgcolor: "background.default",
      }}
    >
      {explanation && (
        <Typography
          noWrap
          title={explanation.value ?? undefined}
          sx={{ fontWeight: 600, maxWidth: "25%", flexShrink: 0 }}
        >
          {explanation.value ?? "null"}
        </Typography>
      )}
      <Typography
        aria-live="polite"
        title={explanation?.sentence ?? error?.message}
        color={explanation ? "textPrimary" : "textSecondary"}
        sx={{ flex: 1, ...TWO_LINES }}
      >
        {explanation?.sentence ?? error?.message ?? (picked ? "Finding its rows…" : prompt)}
      </Typography>
      {error && (
        <Button sx={{ py: 0, flexShrink: 0 }} onClick={() => void query.refetch()}>
          Try again
        </Button>
      )}
      {picked && (picked.row < shown.first || picked.row > shown.last) && (
        <Button sx={{ py: 0, flexShrink: 0 }} onClick={() => useCells.setState({ jump: { row: picked.row } })}>
          Back to row {picked.row.toLocaleString("en")}
        </Button>
      )}
      {count > 0 && (
        <Button sx={{ py: 0, flexShrink: 0 }} onClick={({ currentTarget }) => setList({ cell, anchor: currentTarget })}>
          <Box
            component="span"
            sx={{ width: 10, height: 10, mr: 0.75, borderRadius: 0.5, bgcolor: "var(--source-edge)" }}
          />
          {counted(count, "source row")}
        </Button>
      )}
      <Popover
        open={!!anchor && !!explanation}
        anchorEl={anchor}
        anchorOrigin={{ vertical: "bottom", horizontal: "right" }}
        transformOrigin={{ vertical: "bottom", horizontal: -16 }}
        onClose={() => setList(undefined)}
        slotProps={{ paper: { role: "dialog", "aria-label": "Source rows", onKeyDown: moveAmongSources } }}
      >
        {explanation && "inputs" in explanation && <InputTables explanation={explanation} {...pages} />}
        {explanation && "lit" in explanation && <WindowSources explanation={explanation} {...pages} />}
      </Popover>
    </Stack>
  );
}
