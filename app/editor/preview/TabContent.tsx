import { Box, Button } from "@mui/material";
import { type FunctionComponent, lazy, type ReactNode, Suspense } from "react";
import { useShallow } from "zustand/react/shallow";
import { Fault } from "../../../engine/errors.ts";
import {
  allProblems,
  blockers,
  explainedColumns,
  findExplainer,
  withAncestors,
} from "../../../engine/graph/analysis-lookups.ts";
import { namesOf } from "../../../engine/plan/column-names.ts";
import { ProblemList } from "../shell/ProblemList.tsx";
import { useDataProblems } from "../state/findings.ts";
import { currentResult, type PreviewResult, usePreview } from "../state/preview.ts";
import { refreshAll } from "../state/refresh.ts";
import { type EditorState, isReadOnly, selectedNode, useEditor } from "../state/store.ts";
import { EmptyState } from "./EmptyState.tsx";
import { ProfileTab } from "./ProfileTab.tsx";
import { RowsGrid } from "./RowsGrid.tsx";
import { TracedGrid } from "./tracing/TracedGrid.tsx";

/** A tab's code cannot be fetched while the HTTP server is down, which must not crash the editor. */
const NotLoaded = (): ReactNode => (
  <EmptyState>This view could not be loaded. Save your work, then reload the page.</EmptyState>
);

function lazyTab<Props>(load: () => Promise<FunctionComponent<Props>>): FunctionComponent<Props> {
  return lazy(async () => ({ default: await load().catch((): FunctionComponent<Props> => NotLoaded) }));
}

const ChartTab = lazyTab(async () => (await import("./chart/ChartTab.tsx")).ChartTab);
const SqlTab = lazyTab(async () => (await import("./SqlTab.tsx")).SqlTab);

const MOST_PROBLEMS = 200;

function NoRows(): ReactNode {
  const analysis = useEditor((state) => state.analysis);
  const selected = useEditor(selectedNode);
  if (useEditor(isReadOnly)) return <EmptyState>A project from a newer Mullion is not run.</EmptyState>;
  if (!selected) return <EmptyState>Select a node to see its rows.</EmptyState>;
  if (selected.state === "waiting") return <EmptyState>Reading the source…</EmptyState>;
  if (selected.state === "unset") return <EmptyState>Fill in this node&apos;s settings to see its rows.</EmptyState>;
  return (
    <EmptyState>
      <span>
        {selected.state === "blocked"
          ? "This node is blocked by one before it."
          : "There are no rows until this is put right."}
      </span>
      <ProblemList problems={blockers(withAncestors(analysis, [selected.node.id]))} shown={selected.node.id} />
    </EmptyState>
  );
}

function Problems(): ReactNode {
  const analysis = useEditor((state) => state.analysis);
  const fromData = useDataProblems();
  const problems = [...allProblems(analysis), ...fromData];
  if (problems.length === 0) return <EmptyState>This project has no problems.</EmptyState>;
  return (
    <Box sx={{ p: 1.25, overflowY: "auto" }}>
      <ProblemList problems={problems.slice(0, MOST_PROBLEMS)} />
    </Box>
  );
}

const explainedOf = ({ analysis }: EditorState, result: PreviewResult | undefined): readonly string[] =>
  result ? explainedColumns(analysis, result.target.output) : [];

/** A tint on every column would say nothing. */
function explainsAll({ analysis }: EditorState, result: PreviewResult | undefined): boolean {
  const explainer = result && findExplainer(analysis, result.target.output);
  return !!explainer && explainer.columns.length === result.page?.columns.length;
}

function newColumnsOf(state: EditorState, result: PreviewResult | undefined): string[] {
  const { inputs = [], definition } = state.analysis.nodes.get(result?.target.output.node ?? "") ?? {};
  const { input = 0 } = definition?.outputs.find(({ name }) => name === result?.target.output.port) ?? {};
  const old = new Set(namesOf(inputs[input] ?? result?.page?.columns ?? []));
  const explained = explainsAll(state, result) ? [] : explainedOf(state, result);
  return namesOf(result?.page?.columns ?? []).filter((name) => !old.has(name) || explained.includes(name));
}

function keepsInputColumns({ analysis }: EditorState, result: PreviewResult | undefined): boolean {
  const node = analysis.nodes.get(result?.target.output.node ?? "");
  const kept = new Set(namesOf(result?.page?.columns ?? []));
  return node?.definition?.group !== "Reshape" && !!node?.inputs[0]?.every(({ name }) => kept.has(name));
}

export function TabContent(): ReactNode {
  const { tab, result, isCancelled } = usePreview(
    useShallow(({ tab, result, isCancelled }) => ({ tab, result, isCancelled })),
  );
  const hasTarget = usePreview((state) => !!state.target);
  const isStale = usePreview((state) => !currentResult(state));
  const newColumns = useEditor(useShallow((state) => newColumnsOf(state, result)));
  const extendsInput = useEditor((state) => keepsInputColumns(state, result));
  const explained = useEditor(useShallow((state) => explainedOf(state, result)));
  const selectedId = useEditor((state) => selectedNode(state)?.node.id);
  if (tab === "Problems") return <Problems />;
  if (isCancelled)
    return (
      <EmptyState>
        <span>Cancelled.</span>
        <Button onClick={refreshAll}>Try again</Button>
      </EmptyState>
    );
  if (!hasTarget) return <NoRows />;
  if (!result || (isStale && !result.page)) return <EmptyState>Computing the rows…</EmptyState>;
  const { target, page, error } = result;
  const problems = error instanceof Fault ? error.problems : [];
  if (!page && tab !== "SQL")
    return (
      <EmptyState>
        {problems.length ? <ProblemList problems={problems} shown={selectedId} /> : <span>{error?.message}</span>}
        {problems.length === 0 && <Button onClick={refreshAll}>Try again</Button>}
      </EmptyState>
    );
  const fading = { opacity: isStale ? 0.45 : 1, transition: isStale ? "opacity 0.1s 0.15s" : undefined };
  return (
    <div style={{ display: "flex", flexDirection: "column", flex: 1, minHeight: 0, ...fading }}>
      <Suspense>
        {tab === "SQL" && <SqlTab target={target} />}
        {page && tab === "Profile" && <ProfileTab key={target.node} target={target} page={page} />}
        {page && tab === "Chart" && (
          <ChartTab key={`chart ${target.node}`} target={target} page={page} newColumns={newColumns} />
        )}
      </Suspense>
      {page && tab === "Rows" && (
        <TracedGrid {...{ target, page, explained }}>
          <RowsGrid {...{ result, page, newColumns, extendsInput }} />
        </TracedGrid>
      )}
    </div>
  );
}
