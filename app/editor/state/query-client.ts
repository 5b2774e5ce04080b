import { QueryClient, type QueryKey } from "@tanstack/react-query";

export const queryClient = new QueryClient({
  defaultOptions: {
    // The HTTP server is on loopback, so the browser's online state says nothing about it. See refresh.ts for refetching.
    queries: { networkMode: "always", retry: false, refetchOnWindowFocus: false, gcTime: 0 },
  },
});

/** TanStack Query limits its cache by age only. This limits the number of unobserved queries under a key. */
export function keepNewest(queryKey: QueryKey, count: number): void {
  const cache = queryClient.getQueryCache();
  const unused = cache.findAll({ queryKey, type: "inactive" });
  unused.sort((a, b) => b.state.dataUpdatedAt - a.state.dataUpdatedAt);
  for (const query of unused.slice(count)) cache.remove(query);
}

/** Debounces a query function: the next keystroke changes the key, which aborts `signal` before anything is sent. */
export async function pause(milliseconds: number, signal: AbortSignal): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal.throwIfAborted();
}
