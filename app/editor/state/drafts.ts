// Has the server keep the unsaved edits, and offers those that a closed tab left behind.
import { create } from "zustand";
import type { KeptDraft } from "../../../schemas/messages.ts";
import { EMPTY_PROJECT, parseProject, printProject } from "../../../engine/document/project.ts";
import { messageOf } from "../../../engine/errors.ts";
import { ask, complain, notify } from "./dialogs.ts";
import { mayLeave } from "./project-files.ts";
import { http, useHttpStatus } from "./http-client.ts";
import { isDirty, show, type SavedProject, useEditor } from "./store.ts";

const PAUSE_MS = 400;

const TAB = crypto.randomUUID();
export const useDrafts = create<{ offered: readonly KeptDraft[] }>(() => ({ offered: [] }));

/** What the server holds for this tab. */
let kept: string | undefined;
let turn: Promise<unknown> = Promise.resolve();
let hasComplained = false;
const putOff = new Set<string>();

async function send(): Promise<void> {
  const state = useEditor.getState();
  const { path, revision } = state.stored;
  const draft = isDirty(state) ? { id: TAB, path, revision, text: printProject(state.history.present) } : undefined;
  if (JSON.stringify(draft) === kept) return;
  await (draft ? http.keepDraft(draft) : http.discardDraft(TAB));
  kept = JSON.stringify(draft);
}

/** Gives whether the server is now up to date. */
function flush(): Promise<boolean> {
  const sent = turn.then(send).then(
    () => true,
    (error: unknown) => {
      if (useHttpStatus.getState().status !== "up" || hasComplained) return false;
      hasComplained = true;
      notify("warning", `${messageOf(error)} Save often.`);
      return false;
    },
  );
  return (turn = sent);
}

/** A tab holds its lock for as long as it lives, even through a crash of the server. */
async function findAbandoned(): Promise<void> {
  const [drafts, { held = [] }] = await Promise.all([http.drafts(), navigator.locks.query()]);
  useDrafts.setState({ offered: drafts.filter(({ id }) => !putOff.has(id) && !held.some(({ name }) => name === id)) });
}

const forget = ({ id }: KeptDraft): Promise<void> => http.discardDraft(id).then(findAbandoned).catch(complain);

export async function discardDraft(draft: KeptDraft): Promise<void> {
  const text = `The unsaved edits to ${draft.path ?? "the untitled project"} cannot be brought back afterwards.`;
  if (await ask({ title: "Discard the draft?", text, answers: ["Discard"] })) await forget(draft);
}

/** The server keeps them, and the next tab offers them again. */
export function putOffDrafts(): void {
  for (const { id } of useDrafts.getState().offered) putOff.add(id);
  useDrafts.setState({ offered: [] });
}

async function onDisk(path: string): Promise<SavedProject> {
  const { text, revision } = await http.open(path);
  return { project: parseProject(text, path), path, revision };
}

export async function restoreDraft(draft: KeptDraft): Promise<void> {
  if (!(await mayLeave())) return;
  const { path, revision, text } = draft;
  const file = path === null ? undefined : await onDisk(path).catch(() => undefined);
  try {
    // The draft's own revision, so that saving asks first if the file has changed since.
    show({ project: file?.project ?? EMPTY_PROJECT, path, revision }, parseProject(text, "The draft"));
  } catch (error) {
    return complain(error);
  }
  if (file && file.revision !== revision)
    notify("warning", `${path} has changed since these edits were made. Undo shows the file as it is now.`);
  if (await flush()) await forget(draft);
}

export function watchDrafts(): void {
  const look = (): void => void findAbandoned().catch(() => undefined);
  void navigator.locks.request(TAB, () => new Promise(() => undefined));
  look();
  addEventListener("focus", look);
  let timer: number | undefined;
  // Not put off by further edits, or long typing would never be kept.
  function soon(): void {
    timer ??= window.setTimeout(() => {
      timer = undefined;
      void flush();
    }, PAUSE_MS);
  }
  useEditor.subscribe((state, previous) => {
    if (state.history.present === previous.history.present && state.stored === previous.stored) return;
    if (isDirty(state)) soon();
    else void flush();
  });
  useHttpStatus.subscribe(({ status }) => status === "up" && soon());
  addEventListener("beforeunload", () => void flush());
}
