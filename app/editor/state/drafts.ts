// Sends unsaved edits to the HTTP server as a draft, and offers the drafts that a closed tab left behind.
import { queryOptions } from "@tanstack/react-query";
import pLimit from "p-limit";
import type { KeptDraft } from "../../../schemas/messages.ts";
import { EMPTY_PROJECT, parseProject, printProject } from "../../../engine/document/project.ts";
import { messageOf } from "../../../engine/errors.ts";
import { ask, notifyError, notify } from "./dialogs.ts";
import { confirmLeave } from "./project-files.ts";
import { http, useHttpStatus } from "./http-client.ts";
import { queryClient } from "./query-client.ts";
import { isDirty, showProject, type SavedProject, useEditor } from "./store.ts";

const PAUSE_MS = 400;

const TAB = crypto.randomUUID();

/** The JSON of this tab's draft on the HTTP server. */
let lastSent: string | undefined;
let hasWarned = false;
const enqueue = pLimit(1);

async function send(): Promise<void> {
  const state = useEditor.getState();
  const { path, revision } = state.saved;
  const draft = isDirty(state) ? { id: TAB, path, revision, text: printProject(state.history.present) } : undefined;
  if (JSON.stringify(draft) === lastSent) return;
  await (draft ? http.keepDraft(draft) : http.discardDraft(TAB));
  lastSent = JSON.stringify(draft);
}

/** Resolves to whether the HTTP server now has the latest edits. */
function flush(): Promise<boolean> {
  return enqueue(send).then(
    () => true,
    (error: unknown) => {
      if (useHttpStatus.getState().status !== "up" || hasWarned) return false;
      hasWarned = true;
      notify("warning", `${messageOf(error)} Save often.`);
      return false;
    },
  );
}

/** Each open tab holds a Web Lock named after its draft, so a draft without a lock was left by a closed tab. */
async function findAbandoned(): Promise<KeptDraft[]> {
  const [drafts, { held = [] }] = await Promise.all([http.drafts(), navigator.locks.query()]);
  return drafts.filter(({ id }) => !held.some(({ name }) => name === id));
}

export const abandonedDrafts = queryOptions({ queryKey: ["drafts"], queryFn: findAbandoned });
const refetchDrafts = (): Promise<void> => queryClient.invalidateQueries(abandonedDrafts);
const forget = ({ id }: KeptDraft): Promise<void> => http.discardDraft(id).then(refetchDrafts, notifyError);

export async function discardDraft(draft: KeptDraft): Promise<void> {
  const text = `The unsaved edits to ${draft.path ?? "the untitled project"} cannot be brought back afterwards.`;
  if (await ask({ title: "Discard the draft?", text, answers: ["Discard"] })) await forget(draft);
}

async function onDisk(path: string): Promise<SavedProject> {
  const { text, revision } = await http.open(path);
  return { project: parseProject(text, path), path, revision };
}

export async function restoreDraft(draft: KeptDraft): Promise<void> {
  if (!(await confirmLeave())) return;
  const { path, revision, text } = draft;
  const file = path === null ? undefined : await onDisk(path).catch(() => undefined);
  try {
    // The draft's own revision, so that saving asks first if the file has changed since.
    showProject({ project: file?.project ?? EMPTY_PROJECT, path, revision }, parseProject(text, "The draft"));
  } catch (error) {
    return notifyError(error);
  }
  if (file && file.revision !== revision)
    notify("warning", `${path} has changed since these edits were made. Undo shows the file as it is now.`);
  if (await flush()) await forget(draft);
}

export function watchDrafts(): void {
  void navigator.locks.request(TAB, () => new Promise(() => undefined));
  addEventListener("focus", () => void refetchDrafts());
  let timer: number | undefined;
  // A throttle, since a debounce would send nothing during continuous typing.
  function flushSoon(): void {
    timer ??= window.setTimeout(() => {
      timer = undefined;
      void flush();
    }, PAUSE_MS);
  }
  useEditor.subscribe((state, previous) => {
    if (state.history.present === previous.history.present && state.saved === previous.saved) return;
    if (isDirty(state)) flushSoon();
    else void flush();
  });
  useHttpStatus.subscribe(({ status }) => status === "up" && flushSoon());
  addEventListener("beforeunload", () => void flush());
}
