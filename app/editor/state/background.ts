import { present } from "../../../engine/validation/report.ts";
import { fetchCounts, showKnownCounts, useCounts } from "./counts.ts";
import { fetchFindings, showKnownFindings, useRefreshes } from "./findings.ts";
import { isSettled, usePreview } from "./preview.ts";
import { useJobs, useHttpStatus } from "./http-client.ts";
import { isReadOnly, selectedNode, useEditor } from "./store.ts";

// Work that nobody is waiting for. The server's jobs take turns, so it gives way to every other.

const PAUSE_MS = 250;

async function work(signal: AbortSignal): Promise<void> {
  const state = useEditor.getState();
  showKnownCounts(state);
  if (isReadOnly(state) || !isSettled(usePreview.getState()) || useJobs.getState().awaited) return;
  await fetchFindings(present([selectedNode(state)]), signal);
  await fetchCounts(signal);
  await fetchFindings([...state.analysis.nodes.values()], signal);
}

export function watchBackground(): void {
  let stop = new AbortController();
  let timer: number | undefined;
  function restart(): void {
    stop.abort();
    clearTimeout(timer);
    const { signal } = (stop = new AbortController());
    timer = window.setTimeout(() => void work(signal), PAUSE_MS);
  }
  useEditor.subscribe((state, previous) => {
    const { analysis, descriptions, generation, stored } = state;
    if (generation !== previous.generation) useCounts.setState({ counts: new Map() });
    const isSame =
      analysis.project.nodes === previous.analysis.project.nodes &&
      analysis.environment === previous.analysis.environment;
    if (isSame && descriptions === previous.descriptions && stored.path === previous.stored.path) return;
    showKnownFindings(state);
    restart();
  });
  usePreview.subscribe((state, previous) => isSettled(state) !== isSettled(previous) && restart());
  useJobs.subscribe(({ awaited }, previous) => !awaited !== !previous.awaited && restart());
  useRefreshes.subscribe(restart);
  useHttpStatus.subscribe(restart);
}
