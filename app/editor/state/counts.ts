// The number of rows on each wire.
import { create } from "zustand";
import { findPlan } from "../../../engine/graph/analysis-lookups.ts";
import { wiresOf } from "../../../engine/graph/rewiring.ts";
import { printRef } from "../../../engine/graph/wiring.ts";
import { countedStep } from "../../../engine/plan/counting.ts";
import { fingerprint } from "../../../engine/plan/fingerprint.ts";
import { http } from "./http-client.ts";
import { runRequest, useEditor, type EditorState } from "./store.ts";

const AT_A_TIME = 8;
const MOST_KNOWN = 5000;

/** By output. */
export const useCounts = create<{ counts: ReadonlyMap<string, number> }>(() => ({ counts: new Map() }));

/** By fingerprint; null where the rows could not be computed. */
const known = new Map<string, number | null>();

/** Shows what is known, and gives an output for each fingerprint that is not. */
export function showKnownCounts({ analysis, descriptions }: EditorState): Map<string, string> {
  const loaded = new Map(
    [...descriptions.values()]
      .filter((each) => each.kind === "file")
      .map(({ loaded }) => [loaded?.table, loaded?.rowCount]),
  );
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

export async function fetchCounts(signal: AbortSignal): Promise<void> {
  if (known.size > MOST_KNOWN) known.clear();
  while (!signal.aborted) {
    const state = useEditor.getState();
    const batch = [...showKnownCounts(state)].slice(0, AT_A_TIME);
    if (batch.length === 0) return;
    const outputs = batch.map(([, output]) => output);
    const counts = await http.counts({ ...runRequest(state), outputs }, signal).catch(() => undefined);
    if (!counts) return;
    batch.forEach(([key], index) => known.set(key, counts[index] ?? null));
  }
}
