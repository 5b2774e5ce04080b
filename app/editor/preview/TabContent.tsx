import { Box, Button } from "@mui/material";
import { lazy, Suspense, type FunctionComponent, type ReactNode } from "react";
import { useShallow } from "zustand/react/shallow";
import { allProblems, blockers, lineage } from "../../../engine/graph/analysis-lookups.ts";
import { namesOf } from "../../../engine/plan/types.ts";
import { ProblemList } from "../shell/ProblemList.tsx";
import { useDataProblems } from "../state/findings.ts";
import { currentAnswer, retryPreview, usePreview, type Answer } from "../state/preview.ts";
import { isReadOnly, selectedNode, useEditor, type EditorState } from "../state/store.ts";
import { ExplanationBar } from "./ExplanationBar.tsx";
import { Note } from "./EmptyState.tsx";
import { ProfileTab } from "./ProfileTab.tsx";
import { RowsGrid } from "./RowsGrid.tsx";

/** The server may have stopped since the page came, which must not take the editor down. */
const NotLoaded = (): ReactNode => <Note>This view could not be loaded. Save your work, then reload the page.</Note>;

function lazyTab<Props>(load: () => Promise<FunctionComponent<Props>>): FunctionComponent<Props> {
  return lazy(async () => ({ default: await load().catch((): FunctionComponent<Props> => NotLoaded) }));
}

const ChartTab = lazyTab(async () => (await import("./ChartTab.tsx")).ChartTab);
const SqlTab = lazyTab(async () => (await import("./SqlTab.tsx")).SqlTab);

const MOST_PROBLEMS = 200;

function NoRows(): ReactNode {
  const analysis = useEditor((state) => state.analysis);
  const selected = useEditor(selectedNode);
  if (useEditor(isReadOnly)) return <Note>A project from a newer Mullion is not run.</Note>;
  if (!selected) return <Note>Select a node to see its rows.</Note>;
  if (selected.state === "waiting") return <Note>Reading the source…</Note>;
  if (selected.state === "unset") return <Note>Fill in this node&apos;s settings to see its rows.</Note>;
  return (
    <Note>
      <span>
        {selected.state === "blocked"
          ? "This node is blocked by one before it."
          : "There are no rows until this is put right."}
      </span>
      <ProblemList problems={blockers(lineage(analysis, [selected.node.id]))} />
    </Note>
  );
}

function Problems(): ReactNode {
  const analysis = useEditor((state) => state.analysis);
  const fromData = useDataProblems();
  const problems = [...allProblems(analysis), ...fromData];
  if (problems.length === 0) return <Note>This project has no problems.</Note>;
  return (
    <Box sx={{ p: 1.25, overflowY: "auto" }}>
      <ProblemList problems={problems.slice(0, MOST_PROBLEMS)} />
    </Box>
  );
}

const derivedOf = ({ analysis }: EditorState, answer: Answer | undefined): string[] =>
  namesOf(analysis.nodes.get(answer?.target.output.node ?? "")?.compiled?.derivation?.columns ?? []);

function newColumnsOf(state: EditorState, answer: Answer | undefined): string[] {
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
      <Note>
        <span>Cancelled.</span>
        <Button onClick={retryPreview}>Try again</Button>
      </Note>
    );
  if (!hasTarget) return <NoRows />;
  if (!answer || (isStale && !answer.page)) return <Note>Computing the rows…</Note>;
  const { page } = answer;
  if (!page && tab !== "SQL")
    return (
      <Note>
        {answer.problems.length ? <ProblemList problems={answer.problems} /> : <span>{answer.failure}</span>}
        {answer.problems.length === 0 && <Button onClick={retryPreview}>Try again</Button>}
      </Note>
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
