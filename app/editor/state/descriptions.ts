// Keeps the descriptions of the files and tables that the project reads up to date.
import type { Description, Source } from "../../../schemas/endpoints.ts";
import { sourceKey } from "../../../engine/graph/analysis.ts";
import { http } from "./http-client.ts";
import { type EditorState, isReadOnly, update, useEditor } from "./store.ts";

/** Long enough not to read a file for each letter of a path being typed. */
const TYPING_PAUSE_MS = 150;

const underWay = new Map<string, { key: string; stop: AbortController }>();
let timer: number | undefined;

const sourcesOf = (state: EditorState): Source[] =>
  isReadOnly(state) ? [] : [...state.analysis.nodes.values()].flatMap(({ source }) => source ?? []);

async function ask(source: Source, signal: AbortSignal): Promise<Description | undefined> {
  const { stored, descriptions } = useEditor.getState();
  if (source.kind === "file") {
    const [file] = await http.describe({ projectPath: stored.path, files: [source] }, signal);
    return file && { kind: "file", ...file };
  }
  // A table that is new to this page may have been previewed long ago in another.
  const afresh = !descriptions.has(sourceKey(source));
  return { kind: "table", ...(await http.table({ projectPath: stored.path, table: source, afresh }, signal)) };
}

async function describe(source: Source): Promise<void> {
  const { stored, generation } = useEditor.getState();
  const key = sourceKey(source);
  const errand = JSON.stringify([generation, stored.path, key]);
  if (underWay.has(errand)) return;
  const stop = new AbortController();
  underWay.set(errand, { key, stop });
  // Without a server there is no answer; the question is asked again when it is back.
  const found = await ask(source, stop.signal).catch(() => undefined);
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
  const sources = sourcesOf(state);
  const inUse = new Set(sources.map(sourceKey));
  for (const { key, stop } of underWay.values()) if (!inUse.has(key)) stop.abort();
  if ([...state.descriptions.keys()].some((key) => !inUse.has(key)))
    update({ descriptions: new Map([...state.descriptions].filter(([key]) => inUse.has(key))) });
  for (const source of sources) if (!isOnlyNew || !state.descriptions.has(sourceKey(source))) void describe(source);
}

/** Forgets the tables, so that they are asked for again. */
export function refreshTables(): void {
  const state = useEditor.getState();
  const files = new Set(
    sourcesOf(state)
      .filter((source) => source.kind === "file")
      .map(sourceKey),
  );
  update({ descriptions: new Map([...state.descriptions].filter(([key]) => files.has(key))) });
}

export function watchDescriptions(): void {
  useEditor.subscribe((state, previous) => {
    if (state.analysis === previous.analysis) return;
    if (underWay.size === 0 && sourcesOf(state).every((source) => state.descriptions.has(sourceKey(source)))) return;
    clearTimeout(timer);
    timer = window.setTimeout(() => refreshDescriptions(true), state.history.gesture ? TYPING_PAUSE_MS : 0);
  });
}
