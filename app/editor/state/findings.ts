import { useMemo } from "react";
import { create } from "zustand";
import { useShallow } from "zustand/react/shallow";
import type { NodeAnalysis } from "../../../engine/graph/node-analysis.ts";
import { digest, fingerprint } from "../../../engine/plan/fingerprint.ts";
import type { ProjectProblem } from "../../../schemas/problem.ts";
import { currentAnswer, usePreview } from "./preview.ts";
import { http, useHttpStatus } from "./http-client.ts";
import { runRequest, useEditor, type EditorState } from "./store.ts";

// The questions and warnings that only a node's rows or its target can show.

/** By node; those that have none, or whose are not known yet, are left out. */
export const useFindings = create<{ found: ReadonlyMap<string, readonly ProjectProblem[]> }>(() => ({
  found: new Map(),
}));

const MOST_KNOWN = 2000;
/** By key. One that `isStale` is shown until it has been asked for again. */
const known = new Map<string, { problems: readonly ProjectProblem[]; isStale?: boolean }>();
const keys = new WeakMap<NodeAnalysis, string>();

/** Changes whenever the findings may, unless the target does. Undefined for a node that can have none. */
function keyOf(analysis: NodeAnalysis, { generation, stored }: EditorState): string | undefined {
  const { node, settings, compiled, sink } = analysis;
  if (!compiled || !(compiled.checks?.length || sink)) return undefined;
  const plans = (compiled.checks ?? []).map(({ offenders }) => offenders);
  const key =
    keys.get(analysis) ?? digest([node.id, settings, sink, compiled.outputs[0].columns, plans.map(fingerprint)]);
  keys.set(analysis, key);
  return `${generation} ${stored.path} ${key}`;
}

export function showKnownFindings(state: EditorState): void {
  const found = new Map<string, readonly ProjectProblem[]>();
  for (const [id, analysis] of state.analysis.nodes) {
    const problems = known.get(keyOf(analysis, state) ?? "")?.problems;
    if (problems?.length) found.set(id, problems);
  }
  const shown = useFindings.getState().found;
  if (found.size !== shown.size || [...found].some(([id, problems]) => shown.get(id) !== problems))
    useFindings.setState({ found });
}

export async function fetchFindings(nodes: readonly NodeAnalysis[], signal: AbortSignal): Promise<void> {
  const state = useEditor.getState();
  if (known.size > MOST_KNOWN) known.clear();
  for (const analysis of nodes) {
    const key = keyOf(analysis, state);
    if (!key || (known.has(key) && !known.get(key)?.isStale)) continue;
    // Rows that cannot be computed say why in their own preview.
    const problems = await http.findings({ ...runRequest(state), node: analysis.node.id }, signal).catch(() => []);
    if (signal.aborted || useHttpStatus.getState().link !== "up") return;
    known.set(key, { problems });
    showKnownFindings(useEditor.getState());
  }
}

/** For when a target may have changed. */
export function refreshFindings(): void {
  for (const entry of known.values()) entry.isStale = true;
  useRefreshes.setState(({ count }) => ({ count: count + 1 }));
}

export const useRefreshes = create(() => ({ count: 0 }));

/** What the rows have shown, in the preview or in the background. */
export function useDataProblems(id?: string): readonly ProjectProblem[] {
  const found = useFindings(
    useShallow((state) => (id === undefined ? [...state.found.values()].flat() : (state.found.get(id) ?? []))),
  );
  const seen = usePreview(
    useShallow((state) => currentAnswer(state)?.problems.filter(({ node }) => id === undefined || node === id) ?? []),
  );
  return useMemo(
    () => [
      ...found,
      ...seen.filter(({ node, message }) => !found.some((each) => each.node === node && each.message === message)),
    ],
    [found, seen],
  );
}
