// The editor's state, without React, against a real HTTP server.
import { expect, onTestFinished, vi } from "vitest";
import { watchBackground } from "../../app/editor/state/background.ts";
import { watchDescriptions } from "../../app/editor/state/descriptions.ts";
import { watchDiscoveries } from "../../app/editor/state/discoveries.ts";
import { useHttpStatus } from "../../app/editor/state/http-client.ts";
import { currentResult, isSettled, usePreview, watchPreview } from "../../app/editor/state/preview.ts";
import { queryClient } from "../../app/editor/state/query-client.ts";
import { refreshOnReconnect } from "../../app/editor/state/refresh.ts";
import { edit, showProject, UNSAVED } from "../../app/editor/state/store.ts";
import { set } from "../../engine/document/changes.ts";
import { changeNode } from "../../engine/graph/edits.ts";
import { folderWith } from "../support/folders.ts";
import { serve } from "../support/http.ts";
import { projectOf } from "../support/projects.ts";

watchDescriptions();
watchDiscoveries();
watchPreview();
watchBackground();
refreshOnReconnect();

const realFetch = fetch;

export const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 5 });

export const setSetting = (id, key, value, gesture) =>
  edit((project) => changeNode(project, id, [set([key], value)]), gesture);

/** The first column of the rows on screen, if they are up to date. */
export const shownRows = () => currentResult(usePreview.getState())?.page?.rows.map(([cell]) => cell);

export const expectRows = (rows) =>
  eventually(() => expect([shownRows(), isSettled(usePreview.getState())]).toEqual([rows, true]));

/** Requests to a route in `held` are left unanswered until they are aborted. Those made while `isDown` fail. */
export async function openEditor(nodes, { files, held = [] } = {}) {
  const folder = folderWith(files);
  const { address, token } = await serve(folder);
  const requests = [];
  const sent = (route) => requests.filter((request) => request.route === route);
  const editor = { folder, held: new Set(held), isDown: false, sent };
  vi.stubGlobal("fetch", async (path, init) => {
    const { signal } = init;
    const route = path.replace("/api/", "");
    signal?.throwIfAborted();
    requests.push({ route, signal, body: init.body && JSON.parse(init.body) });
    if (editor.isDown) throw new TypeError("Failed to fetch");
    if (!editor.held.has(route)) return realFetch(new URL(path, address), init);
    return new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
  });
  onTestFinished(() => {
    showProject(UNSAVED);
    queryClient.clear();
    vi.unstubAllGlobals();
  });
  useHttpStatus.setState({ status: "up", token });
  showProject({ ...UNSAVED, project: projectOf(nodes) });
  return editor;
}
