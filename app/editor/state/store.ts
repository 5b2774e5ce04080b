import { dirname } from "pathe";
import { create } from "zustand";
import type { RunRequest } from "../../../schemas/messages.ts";
import type { Position, Project } from "../../../schemas/project.ts";
import { edited, EMPTY_PROJECT, isNewer, printProject } from "../../../engine/document/project.ts";
import { Fault } from "../../../engine/errors.ts";
import { Analyser, type Analysis, type Descriptions } from "../../../engine/graph/analysis.ts";
import type { Discoveries } from "../../../engine/graph/discovery.ts";
import type { InputRef } from "../../../engine/graph/edits.ts";
import type { NodeAnalysis } from "../../../engine/graph/node-analysis.ts";
import { notesOf } from "../../../engine/graph/notes.ts";
import { registry } from "../../../nodes/registry.ts";
import { automaticPositions, withPlacesKept } from "../canvas/layout.ts";
import { notifyError, notify } from "./dialogs.ts";
import { type History, recorded, redone, startingAt, undone } from "./history.ts";

/** The project as it is on disk. */
export interface SavedProject {
  /** Missing when a draft was restored while its file could not be read. Undo then has nothing to go back to. */
  readonly project?: Project;
  /** In the workspace; null until the project is saved. */
  readonly path: string | null;
  readonly revision: string | null;
}

export interface EditorState {
  readonly history: History;
  readonly saved: SavedProject;
  /** Whether the file is of a newer format, and so only to be looked at. */
  readonly isNewer: boolean;
  /** Counts the projects opened in this tab, so that state from an earlier one can be told apart. */
  readonly generation: number;
  readonly descriptions: Descriptions;
  readonly discoveries: Discoveries;
  /** Derived from `history.present`, `descriptions` and `discoveries`, in the same update. */
  readonly analysis: Analysis;
  /** Positions for the nodes that have none in the file. They are saved with the first edit to the layout. */
  readonly autoPositions: ReadonlyMap<string, Position>;
  /** Nodes and notes. */
  readonly selection: readonly string[];
  /** The selected wires, each by the port that it ends at. */
  readonly wires: readonly InputRef[];
}

const analyser = new Analyser(registry);

function stateFor(saved: SavedProject, generation: number, shown = saved.project ?? EMPTY_PROJECT): EditorState {
  const first = saved.project ?? shown;
  const descriptions = new Map();
  const analysis = analyser.analyse(shown, descriptions);
  const last = [...analysis.nodes.values()].findLast(({ definition }) => !definition?.sink);
  return {
    history: recorded(startingAt(first), shown),
    saved,
    isNewer: isNewer(first),
    generation,
    descriptions,
    discoveries: new Map(),
    analysis,
    autoPositions: new Map([...automaticPositions(first), ...automaticPositions(shown)]),
    selection: last ? [last.node.id] : [],
    wires: [],
  };
}

export const UNSAVED: SavedProject = { project: EMPTY_PROJECT, path: null, revision: null };
export const useEditor = create<EditorState>(() => stateFor(UNSAVED, 0));

/** `draft` is the project with edits that were never saved. */
export function showProject(saved: SavedProject, draft?: Project): void {
  useEditor.setState(({ generation }) => stateFor(saved, generation + 1, draft));
}

export function update(
  change: Partial<Pick<EditorState, "history" | "descriptions" | "discoveries" | "saved" | "selection" | "wires">>,
): void {
  useEditor.setState((state) => {
    const { history, descriptions, discoveries, selection } = { ...state, ...change };
    const isSame =
      history.present === state.history.present &&
      descriptions === state.descriptions &&
      discoveries === state.discoveries;
    const analysis = isSame ? state.analysis : analyser.analyse(history.present, descriptions, discoveries);
    const remaining = selection.filter(
      (id) => analysis.nodes.has(id) || notesOf(history.present).some((note) => note.id === id),
    );
    return { ...change, analysis, selection: remaining.length === selection.length ? selection : remaining };
  });
}

function commit(
  change: (project: Project) => Project,
  gesture?: string,
  also?: Pick<EditorState, "selection" | "wires">,
): void {
  const state = useEditor.getState();
  if (isReadOnly(state)) return notify("info", "This project needs a newer Mullion, so it cannot be changed here.");
  try {
    const next = edited(state.history.present, (project) =>
      withPlacesKept(project, change(project), state.autoPositions),
    );
    update({ history: recorded(state.history, next, gesture), ...also });
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    notifyError(error);
  }
}

/** Makes one undo step, or adds to the last when `gesture` is the same. An edit that is refused says why. */
export const edit = (change: (project: Project) => Project, gesture?: string): void => commit(change, gesture);

/** An edit that the editor makes by itself. It joins the present undo step, so it adds none and never ends Redo. */
export function amend(change: (project: Project) => Project): void {
  const state = useEditor.getState();
  if (!isReadOnly(state)) update({ history: { ...state.history, present: edited(state.history.present, change) } });
}

/** An edit that adds nodes or notes. They are selected in the same update, which is how the canvas knows to show them. */
export function editAndSelect(change: (project: Project) => Project, selection: readonly string[]): void {
  commit(change, undefined, { selection, wires: [] });
}

export function endGesture(): void {
  const { history } = useEditor.getState();
  if (history.gesture !== undefined) update({ history: { ...history, gesture: undefined } });
}

/** Nodes that come back are selected, so that the user is where they were. */
function travel(step: (history: History) => History): void {
  const state = useEditor.getState();
  const history = step(state.history);
  const back = history.present.nodes.flatMap(({ id }) => (state.analysis.nodes.has(id) ? [] : id));
  update({ history, ...(back.length > 0 && { selection: back, wires: [] }) });
}

export const undo = (): void => travel(undone);
export const redo = (): void => travel(redone);
export const select = (selection: readonly string[]): void => update({ selection, wires: [] });

export const isReadOnly = (state: EditorState): boolean => state.isNewer;
export const isEmpty = ({ history: { present } }: EditorState): boolean =>
  present.nodes.length + notesOf(present).length === 0;
export const isDirty = ({ history, saved }: EditorState): boolean => history.present !== saved.project;
export const folderOf = (path: string | null): string => (path === null ? "." : dirname(path));

export function selectedNode({ analysis, selection }: EditorState): NodeAnalysis | undefined {
  return selection.length === 1 ? analysis.nodes.get(selection[0] ?? "") : undefined;
}

export function runRequest({ history, saved }: EditorState): RunRequest {
  return { project: printProject(history.present), projectPath: saved.path };
}
