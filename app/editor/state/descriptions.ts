// Keeps the descriptions of the files that the project reads up to date.
import type { ReadSpec } from "../../../schemas/files.ts";
import { fileKey } from "../../../engine/graph/analysis.ts";
import { server } from "./server.ts";
import { type EditorState, isReadOnly, update, useEditor } from "./store.ts";

/** Long enough not to read a file for each letter of a path being typed. */
const TYPING_PAUSE_MS = 150;

const underWay = new Map<string, { key: string; stop: AbortController }>();
let timer: number | undefined;

const filesOf = (state: EditorState): ReadSpec[] =>
  isReadOnly(state) ? [] : [...state.analysis.nodes.values()].flatMap(({ reads }) => reads ?? []);

async function describe(file: ReadSpec): Promise<void> {
  const { stored, generation } = useEditor.getState();
  const key = fileKey(file);
  const errand = JSON.stringify([generation, stored.path, key]);
  if (underWay.has(errand)) return;
  const stop = new AbortController();
  underWay.set(errand, { key, stop });
  // Without a server there is no answer; the question is asked again when it is back.
  const [found] = await server.describe({ projectPath: stored.path, files: [file] }, stop.signal).catch(() => []);
  underWay.delete(errand);
  const now = useEditor.getState();
  if (!found || now.generation !== generation || now.stored.path !== stored.path) return;
  if (JSON.stringify(found) === JSON.stringify(now.descriptions.get(key))) return;
  update({ descriptions: new Map(now.descriptions).set(key, found) });
}

export function stopReading(): void {
  for (const { stop } of underWay.values()) stop.abort();
}

/** For when files may have changed on disk, unless only those that are not known yet are wanted. */
export function refreshDescriptions(isOnlyNew = false): void {
  const state = useEditor.getState();
  const files = filesOf(state);
  const inUse = new Set(files.map(fileKey));
  for (const { key, stop } of underWay.values()) if (!inUse.has(key)) stop.abort();
  if ([...state.descriptions.keys()].some((key) => !inUse.has(key)))
    update({ descriptions: new Map([...state.descriptions].filter(([key]) => inUse.has(key))) });
  for (const file of files) if (!isOnlyNew || !state.descriptions.has(fileKey(file))) void describe(file);
}

export function watchDescriptions(): void {
  useEditor.subscribe((state, previous) => {
    if (state.analysis === previous.analysis) return;
    if (underWay.size === 0 && filesOf(state).every((file) => state.descriptions.has(fileKey(file)))) return;
    clearTimeout(timer);
    timer = window.setTimeout(() => refreshDescriptions(true), state.history.gesture ? TYPING_PAUSE_MS : 0);
  });
}
