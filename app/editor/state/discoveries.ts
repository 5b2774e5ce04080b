// Fetches what nodes must find in their rows before all their columns are known. It goes to the store, for the analysis.
import type { QueryKey } from "@tanstack/react-query";
import type { DiscoveredRows, NodeDiscovery } from "../../../engine/graph/discovery.ts";
import { fingerprint } from "../../../engine/plan/fingerprint.ts";
import { queryClient } from "./query-client.ts";
import { type EditorState, update, useEditor } from "./store.ts";

/** Each after those that it depends on. */
export const pendingDiscoveries = ({ analysis }: EditorState): NodeDiscovery[] =>
  [...analysis.nodes.values()].flatMap(({ discovery }) => (discovery?.isPending ? discovery : []));

/** Its data is null where the rows could not be computed. */
export function discoveryKey({ generation, saved }: EditorState, { plan }: NodeDiscovery): QueryKey {
  return ["output", { generation, projectPath: saved.path, fingerprints: [fingerprint(plan)] }, "discovery"];
}

/** One at a time, since each may change the plan of the next; the update comes back here. */
export function showCachedDiscoveries(): void {
  const state = useEditor.getState();
  // A new node may take the id of one that has gone.
  const kept = [...state.discoveries].filter(([id]) => state.analysis.nodes.has(id));
  for (const discovery of pendingDiscoveries(state)) {
    const rows = queryClient.getQueryData<DiscoveredRows | null>(discoveryKey(state, discovery));
    if (rows)
      return update({
        discoveries: new Map(kept).set(discovery.node, { fingerprint: fingerprint(discovery.plan), rows }),
      });
  }
  if (kept.length < state.discoveries.size) update({ discoveries: new Map(kept) });
}

export function watchDiscoveries(): void {
  useEditor.subscribe((state, previous) => state.analysis !== previous.analysis && showCachedDiscoveries());
}
