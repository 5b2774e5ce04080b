// Ties the editor to its browser tab: the address, the title, and the server behind them.
import { basename } from "pathe";
import { watchBackground } from "./background.ts";
import { refreshDescriptions, watchDescriptions } from "./descriptions.ts";
import { watchDrafts } from "./drafts.ts";
import { refreshFindings } from "./findings.ts";
import { watchPreview } from "./preview.ts";
import { openPath } from "./project-files.ts";
import { watchRenames } from "./renames.ts";
import { http, useHttpStatus } from "./http-client.ts";
import { watchShortcuts } from "./shortcuts.ts";
import { isDirty, useEditor, type EditorState } from "./store.ts";

const HEARTBEAT_MS = 2000;

export const titleOf = ({ stored }: EditorState): string => (stored.path === null ? "Untitled" : basename(stored.path));

/** The address says what is open, so that a reload comes back to it. */
function syncAddress(): void {
  const { path } = useEditor.getState().stored;
  const search = new URLSearchParams({
    token: useHttpStatus.getState().token,
    ...(path !== null && { project: path }),
  });
  history.replaceState(null, "", `?${search}`);
}

export function startSession(): void {
  watchDescriptions();
  watchPreview();
  watchBackground();
  watchRenames();
  watchDrafts();
  watchShortcuts();
  useEditor.subscribe((state, previous) => {
    document.title = `${isDirty(state) ? "• " : ""}${titleOf(state)} – Mullion`;
    if (state.stored.path !== previous.stored.path) syncAddress();
  });
  useHttpStatus.subscribe(({ link, token }, previous) => {
    if (token !== previous.token) syncAddress();
    if (link === "up") refreshDescriptions();
  });
  addEventListener("focus", () => {
    refreshDescriptions();
    refreshFindings();
  });
  addEventListener("beforeunload", (event) => {
    if (isDirty(useEditor.getState())) event.preventDefault();
  });
  // A failure is noted in the link's state, which is all that this is for.
  const beat = (): void => void http.ping().catch(() => undefined);
  beat();
  setInterval(beat, HEARTBEAT_MS);
  const project = new URLSearchParams(location.search).get("project");
  if (project) void openPath(project);
}
