// The only ways in which a cached result is fetched again.
import { restartBackground } from "./background.ts";
import { ALL_SOURCES, ALL_TABLES } from "./descriptions.ts";
import { useHttpStatus } from "./http-client.ts";
import { allOfView } from "./output-queries.ts";
import { usePreview } from "./preview.ts";
import { queryClient } from "./query-client.ts";

/** For when files may have changed on disk. A changed file has a new fingerprint, and so new keys for all its views. */
export function recheckFiles(): void {
  for (const queryKey of [ALL_SOURCES, allOfView("findings")])
    void queryClient.invalidateQueries({ queryKey }, { cancelRefetch: false });
  restartBackground();
}

/** Fetches what is on screen again now, and the rest when it is next shown. */
export function refreshAll(): void {
  usePreview.setState({ isCancelled: false });
  void queryClient.invalidateQueries();
  restartBackground();
}

/** The engine cannot tell that a table has changed, so its description is dropped, which makes the engine read it again. */
export function refreshTables(): void {
  void queryClient.resetQueries({ queryKey: ALL_TABLES });
  refreshAll();
}

export function refreshOnReconnect(): void {
  useHttpStatus.subscribe(({ status }) => status === "up" && refreshAll());
}
