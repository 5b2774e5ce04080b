import { Box, Stack, Tab, Tabs, Typography } from "@mui/material";
import { type ReactNode, useEffect } from "react";
import type { TracedRows } from "../../../../schemas/tracing.ts";
import { counted } from "../../../../engine/message-text.ts";
import { useLitPath } from "../../canvas/lit-path.ts";
import { NodeIcon } from "../../canvas/NodeIcon.tsx";
import { RunProgress } from "../../shell/Working.tsx";
import { type TraceView, useTrace, type ValueView } from "../../state/trace.ts";
import { Unanswered } from "../EmptyState.tsx";
import { FilledFormula } from "./FilledFormula.tsx";
import { focusFirstValue, goOn } from "./focus.ts";
import { useOutputName } from "./output-names.ts";
import { rowsIn, usePath, useTraced } from "./queries.ts";
import { RowsSection } from "./RowsSection.tsx";
import { Value } from "./Value.tsx";
import { WorkbookButton } from "./WorkbookButton.tsx";

function summaryOf(sources: readonly TracedRows[]): string {
  if (sources.length === 0)
    return "No cell of any file or table went into this value. Step by step shows how it was made.";
  const total = (counts: readonly { rowCount: number }[]): number =>
    counts.reduce((sum, each) => sum + each.rowCount, 0);
  const cells = total(sources.flatMap(({ used }) => used));
  const rows = counted(total(sources), "row");
  return `It comes from ${cells ? `${counted(cells, "cell")} in ${rows}` : rows} of ${counted(sources.length, "source")}.`;
}

/** How a value came about: its last step, or its sources. */
export function ValueTrace({ view }: { view: ValueView }): ReactNode {
  const { kind, output, row, column } = view;
  const { node, type, name } = useOutputName(output);
  const trail = useTrace((trace) => trace.trail).flatMap(({ view }) => (view.kind === "journey" ? [] : view));
  const query = useTraced(view);
  const answer = query.error ? undefined : query.data;
  const listed = answer ? rowsIn(answer) : [];
  const ownPath = answer && "path" in answer ? answer.path : [];
  const wholePath = usePath(trail[0] ?? (ownPath.length ? undefined : view)) ?? [];
  const passed = [...wholePath, ...ownPath, ...trail, view, ...listed.filter(({ rowCount }) => rowCount > 0)];
  useLitPath({ outputs: [...new Set(passed.map((each) => each.output))], current: node });
  useEffect(focusFirstValue, [answer]);
  const onOpen = (next: TraceView): void => {
    const isHere = next.kind === kind && next.output === output && next.row === row && next.column === column;
    if (!isHere) goOn(next, answer?.value);
  };

  return (
    <>
      <Stack direction="row" spacing={1.25} sx={{ alignItems: "center", px: 2, pt: 1.25 }}>
        <NodeIcon type={type} size={32} />
        <Stack sx={{ minWidth: 0 }}>
          <Typography component="h3" className="trace-value" title={answer?.value?.slice(0, 2000)}>
            {answer ? <Value value={answer.value} /> : <span className="trace-blank">…</span>}
          </Typography>
          <Typography variant="caption" color="textSecondary" sx={{ overflowWrap: "anywhere" }}>
            {column}, in row {row.toLocaleString("en")} of {name}
          </Typography>
        </Stack>
      </Stack>
      <Tabs
        value={kind}
        aria-label="Depth"
        onChange={(_, chosen: ValueView["kind"]) => useTrace.setState({ view: { ...view, kind: chosen } })}
        sx={{ px: 0.5, flexShrink: 0, borderBottom: 1, borderColor: "divider" }}
      >
        <Tab value="step" label="Step by step" />
        <Tab value="sources" label="Show sources" />
      </Tabs>
      <Stack
        key={`${kind} ${output} ${row} ${column}`}
        role="tabpanel"
        aria-busy={!answer && !query.error}
        spacing={1.5}
        sx={{ flex: 1, minHeight: 0, px: 2, py: 1.5, overflowY: "auto", "& > *": { flexShrink: 0 } }}
      >
        {answer ? (
          <Typography aria-live="polite" sx={{ overflowWrap: "anywhere" }}>
            {"sources" in answer ? summaryOf(answer.sources) : answer.sentence}
          </Typography>
        ) : (
          <Unanswered query={query}>
            <Box className="trace-waiting">
              <RunProgress />
            </Box>
          </Unanswered>
        )}
        {answer && "inputs" in answer && answer.formula && <FilledFormula parts={answer.formula} onOpen={onOpen} />}
        {listed.map(
          (traced, place) =>
            traced.rowCount > 0 && (
              <RowsSection key={`${place} ${query.dataUpdatedAt}`} {...{ view, traced, place, onOpen }} />
            ),
        )}
      </Stack>
      {answer && kind === "sources" && (
        <Stack
          direction="row"
          spacing={1}
          sx={{ alignItems: "center", px: 1.5, py: 0.5, borderTop: 1, borderColor: "divider" }}
        >
          <WorkbookButton cell={view} />
          <Typography variant="caption" color="textSecondary" noWrap>
            With the steps in words
          </Typography>
        </Stack>
      )}
    </>
  );
}
