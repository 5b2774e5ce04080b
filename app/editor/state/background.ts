// Fetches discoveries, counts and findings. The engine runs one job at a time, so this is aborted whenever the user waits for a job.
import { noop } from "@tanstack/react-query";
import { present } from "../../../engine/validation/report.ts";
import { fetchCounts, showCachedCounts, useCounts } from "./counts.ts";
import { discoveryKey, pendingDiscoveries } from "./discoveries.ts";
import { fetchFindings, showCachedFindings } from "./findings.ts";
import { useForegroundJobs } from "./http-client.ts";
import { allOfView, fetchDiscovery } from "./output-queries.ts";
import { isSettled, usePreview } from "./preview.ts";
import { keepNewest, pause, queryClient } from "./query-client.ts";
import { isReadOnly, selectedNode, useEditor } from "./store.ts";

const IDLE_MS = 250;
const CACHED_PER_VIEW = 2000;

async function fetchWhenIdle(signal: AbortSignal): Promise<void> {
  await pause(IDLE_MS, signal);
  const state = useEditor.getState();
  showCachedCounts(state);
  if (isReadOnly(state) || !isSettled(usePreview.getState()) || useForegroundJobs.getState().count) return;
  for (const view of ["count", "findings", "discovery"] as const) keepNewest(allOfView(view), CACHED_PER_VIEW);
  for (const discovery of pendingDiscoveries(state)) {
    const failed = queryClient.getQueryState(discoveryKey(state, discovery));
    // Its rows change the analysis, which starts this again.
    if (!failed || failed.isInvalidated) await fetchDiscovery(state, discovery, signal);
    signal.throwIfAborted();
  }
  await fetchFindings(present([selectedNode(state)]), signal);
  // A failure to count must not hide the findings.
  await fetchCounts(signal).catch(noop);
  await fetchFindings(state.analysis.nodes.values(), signal);
}

let running = new AbortController();

export function restartBackground(): void {
  running.abort();
  running = new AbortController();
  // It rejects only when aborted or disconnected, and is restarted after both.
  fetchWhenIdle(running.signal).catch(noop);
}

export function watchBackground(): void {
  useEditor.subscribe((state, previous) => {
    const { analysis, descriptions, discoveries, generation, saved } = state;
    if (generation !== previous.generation) useCounts.setState({ counts: new Map() });
    const isSame =
      analysis.project.nodes === previous.analysis.project.nodes &&
      analysis.environment === previous.analysis.environment;
    const hasSameData = descriptions === previous.descriptions && discoveries === previous.discoveries;
    if (isSame && hasSameData && saved.path === previous.saved.path) return;
    showCachedFindings(state);
    restartBackground();
  });
  usePreview.subscribe((state, previous) => isSettled(state) !== isSettled(previous) && restartBackground());
  useForegroundJobs.subscribe(({ count }, previous) => !count !== !previous.count && restartBackground());
}
