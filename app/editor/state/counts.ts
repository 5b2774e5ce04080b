// The number of rows on each wire. Counts are asked for last, and give way to everything else.
import { create } from "zustand";
import { findPlan } from "../../../engine/graph/findings.ts";
import { wiresOf } from "../../../engine/graph/rewiring.ts";
import { printRef } from "../../../engine/graph/wiring.ts";
import { countedStep } from "../../../engine/insights/counting.ts";
import { fingerprint } from "../../../engine/plan/fingerprint.ts";
import { isSettled, usePreview } from "./preview.ts";
import { server, useLink } from "./server.ts";
import { type EditorState, isReadOnly, runRequest, useEditor } from "./store.ts";

const PAUSE_MS = 250;
const AT_A_TIME = 8;
const MOST_KNOWN = 5000;

/** By output. */
export const useCounts = create<{ counts: ReadonlyMap<string, number> }>(() => ({ counts: new Map() }));

/** By fingerprint; null where the rows could not be computed. */
const known = new Map<string, number | null>();

/** Shows what is known, and gives an output for each fingerprint that is not. */
function publish({ analysis, descriptions }: EditorState): Map<string, string> {
  const loaded = new Map([...descriptions.values()].map(({ loaded }) => [loaded?.table, loaded?.rowCount]));
  const counts = new Map<string, number>();
  const open = new Map<string, string>();
  for (const { from } of wiresOf(analysis.project)) {
    const plan = findPlan(analysis, from);
    if (!plan) continue;
    const step = countedStep(plan);
    const given = step.kind === "values" ? step.rows.length : step.kind === "scan" ? loaded.get(step.table) : undefined;
    const count = given ?? known.get(fingerprint(step));
    if (count === undefined) open.set(fingerprint(step), printRef(from));
    else if (count !== null) counts.set(printRef(from), count);
  }
  useCounts.setState({ counts });
  return open;
}

async function refresh(signal: AbortSignal): Promise<void> {
  if (known.size > MOST_KNOWN) known.clear();
  while (!signal.aborted) {
    const state = useEditor.getState();
    const batch = [...publish(state)].slice(0, AT_A_TIME);
    if (batch.length === 0 || isReadOnly(state) || !isSettled(usePreview.getState())) return;
    const outputs = batch.map(([, output]) => output);
    const counts = await server.counts({ ...runRequest(state), outputs }, signal).catch(() => undefined);
    if (!counts) return;
    batch.forEach(([key], index) => known.set(key, counts[index] ?? null));
  }
}

export function watchCounts(): void {
  let stop = new AbortController();
  let timer: number | undefined;
  function restart(): void {
    stop.abort();
    clearTimeout(timer);
    const { signal } = (stop = new AbortController());
    timer = window.setTimeout(() => void refresh(signal), PAUSE_MS);
  }
  useEditor.subscribe(({ analysis, descriptions, generation }, previous) => {
    if (generation !== previous.generation) useCounts.setState({ counts: new Map() });
    const isSame =
      analysis.project.nodes === previous.analysis.project.nodes &&
      analysis.environment === previous.analysis.environment;
    if (!isSame || descriptions !== previous.descriptions) restart();
  });
  usePreview.subscribe((state, previous) => isSettled(state) !== isSettled(previous) && restart());
  useLink.subscribe(restart);
}
