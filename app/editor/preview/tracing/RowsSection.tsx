import { Box, Stack, Typography } from "@mui/material";
import type { ReactNode } from "react";
import type { TracedRows } from "../../../../schemas/tracing.ts";
import { counted } from "../../../../engine/message-text.ts";
import { NodeIcon } from "../../canvas/NodeIcon.tsx";
import { type TraceView, turnPage, useTrace, type ValueView } from "../../state/trace.ts";
import { Unanswered } from "../EmptyState.tsx";
import { useOutputName } from "./output-names.ts";
import { Pager } from "./Pager.tsx";
import { LISTED, rowsIn, useTraced } from "./queries.ts";
import { RowsTable } from "./RowsTable.tsx";

interface RowsSectionProps {
  readonly view: ValueView;
  /** With its first page. */
  readonly traced: TracedRows;
  /** Its place in the answer, since one output may be wired to two ports. */
  readonly place: number;
  onOpen(view: TraceView): void;
}

/** The rows of one output, counted and paged. */
export function RowsSection({ view, traced, place, onOpen }: RowsSectionProps): ReactNode {
  const { output, rowCount } = traced;
  const { type, name } = useOutputName(output);
  const list = `${view.kind} ${place}`;
  const offset = useTrace(({ offsets }) => offsets[list] ?? 0);
  const later = useTraced(offset ? view : undefined, { only: output, offset });
  const page = offset ? later.data && rowsIn(later.data)[place] : traced;
  return (
    <Stack component="section" aria-label={name} spacing={0.75}>
      <Stack direction="row" spacing={0.75} sx={{ alignItems: "center", minHeight: 24 }}>
        <NodeIcon type={type} size={20} />
        <Typography variant="subtitle2" component="h4" noWrap title={name}>
          {name}
        </Typography>
        <Typography color="textSecondary" sx={{ flex: 1, whiteSpace: "nowrap" }}>
          {counted(rowCount, "row")}
        </Typography>
      </Stack>
      <Pager count={rowCount} offset={offset} onPage={(next) => turnPage(list, next)} />
      {page ? (
        <RowsTable
          key={offset}
          traced={page}
          showsNumbers={view.kind === "step" && output !== view.output}
          onOpen={onOpen}
        />
      ) : (
        // As tall as the rows, so that nothing moves from under the pointer.
        <Box className="trace-rows" sx={{ display: "flex", height: (LISTED + 1) * 25 }}>
          <Unanswered query={later}>Finding the rows…</Unanswered>
        </Box>
      )}
    </Stack>
  );
}
