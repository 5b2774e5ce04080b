import { Box, Button } from "@mui/material";
import { lazy, Suspense, type FunctionComponent, type ReactNode } from "react";
import { useShallow } from "zustand/react/shallow";
import { allProblems, blockers, withAncestors } from "../../../engine/graph/analysis-lookups.ts";
import { namesOf } from "../../../engine/plan/types.ts";
import { ProblemList } from "../shell/ProblemList.tsx";
import { useDataProblems } from "../state/findings.ts";
import { currentAnswer, retryPreview, usePreview, type PreviewResult } from "../state/preview.ts";
import { isReadOnly, selectedNode, useEditor, type EditorState } from "../state/store.ts";
import { ExplanationBar } from "./ExplanationBar.tsx";
import { EmptyState } from "./EmptyState.tsx";
import { ProfileTab } from "./ProfileTab.tsx";
import { RowsGrid } from "./RowsGrid.tsx";

/** The server may have stopped since the page came, which must not take the editor down. */
const NotLoaded = (): ReactNode => (
  <EmptyState>This view could not be loaded. Save your work, then reload the page.</EmptyState>
);

function lazyTab<Props>(load: () => Promise<FunctionComponent<Props>>): FunctionComponent<Props> {
  return lazy(async () => ({ default: await load().catch((): FunctionComponent<Props> => NotLoaded) }));
}

const ChartTab = lazyTab(async () => (await import("./ChartTab.tsx")).ChartTab);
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
      <ProblemList problems={blockers(withAncestors(analysis, [selected.node.id]))} />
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

const derivedOf = ({ analysis }: EditorState, answer: PreviewResult | undefined): string[] =>
  namesOf(analysis.nodes.get(answer?.target.output.node ?? "")?.compiled?.derivation?.columns ?? []);

function newColumnsOf(state: EditorState, answer: PreviewResult | undefined): string[] {
  const inputs = state.analysis.nodes.get(answer?.target.output.node ?? "")?.inputs ?? [];
  const old = new Set(namesOf(inputs[0] ?? answer?.page?.columns ?? []));
  const derived = derivedOf(state, answer);
  return namesOf(answer?.page?.columns ?? []).filter((name) => !old.has(name) || derived.includes(name));
}

export function TabContent(): ReactNode {
  const { tab, answer, hasTarget, isStale } = usePreview(
    useShallow((state) => ({
      tab: state.tab,
      answer: state.answer,
      hasTarget: !!state.target,
      isStale: !currentAnswer(state),
    })),
  );
  const isCancelled = usePreview((state) => state.isCancelled);
  const newColumns = useEditor(useShallow((state) => newColumnsOf(state, answer)));
  const derived = useEditor(useShallow((state) => derivedOf(state, answer)));
  if (tab === "Problems") return <Problems />;
  if (isCancelled)
    return (
      <EmptyState>
        <span>Cancelled.</span>
        <Button onClick={retryPreview}>Try again</Button>
      </EmptyState>
    );
  if (!hasTarget) return <NoRows />;
  if (!answer || (isStale && !answer.page)) return <EmptyState>Computing the rows…</EmptyState>;
  const { page } = answer;
  if (!page && tab !== "SQL")
    return (
      <EmptyState>
        {answer.problems.length ? <ProblemList problems={answer.problems} /> : <span>{answer.failure}</span>}
        {answer.problems.length === 0 && <Button onClick={retryPreview}>Try again</Button>}
      </EmptyState>
    );
  const fading = { opacity: isStale ? 0.45 : 1, transition: isStale ? "opacity 0.1s 0.15s" : undefined };
  return (
    <div style={{ display: "flex", flexDirection: "column", flex: 1, minHeight: 0, ...fading }}>
      <Suspense>
        {tab === "SQL" && <SqlTab answer={answer} />}
        {page && tab === "Profile" && <ProfileTab answer={answer} page={page} />}
        {page && tab === "Chart" && (
          <ChartTab key={answer.target.output.node} answer={answer} page={page} newColumns={newColumns} />
        )}
      </Suspense>
      {page && tab === "Rows" && (
        <>
          <div style={{ flex: 1, minHeight: 0 }}>
            <RowsGrid answer={answer} page={page} newColumns={newColumns} />
          </div>
          {derived.length > 0 && <ExplanationBar answer={answer} derived={derived} />}
        </>
      )}
    </div>
  );
}
