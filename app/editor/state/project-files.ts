// New, Open, Import, Save, Save As and Run.
import pLimit from "p-limit";
import { basename, normalize, resolve } from "pathe";
import { applyChanges, set } from "../../../engine/document/changes.ts";
import { parseProject, printProject } from "../../../engine/document/project.ts";
import { Fault, messageOf, PartialRun } from "../../../engine/errors.ts";
import { definitionOf } from "../../../engine/graph/node-definition.ts";
import { rebasePaths } from "../../../engine/graph/edits.ts";
import { hasOnlyQuestions } from "../../../engine/validation/questions.ts";
import { quote } from "../../../engine/message-text.ts";
import { registry } from "../../../nodes/registry.ts";
import { PROJECT_SUFFIX, type Project } from "../../../schemas/project.ts";
import { ask, notifyError, notify, showDialog, showFailure } from "./dialogs.ts";
import { mapHistory } from "./history.ts";
import { http } from "./http-client.ts";
import { recheckFiles } from "./refresh.ts";
import { settleOffer } from "./renames.ts";
import { endGesture, folderOf, isDirty, runRequest, showProject, UNSAVED, update, useEditor } from "./store.ts";

export async function confirmLeave(): Promise<boolean> {
  if (!isDirty(useEditor.getState())) return true;
  const answer = await ask({
    title: "Save your changes?",
    text: "The project on screen has changes that are not saved.",
    answers: ["Discard", "Save"],
  });
  return answer === "Save" ? save() : answer === "Discard";
}

export async function newProject(): Promise<void> {
  if (await confirmLeave()) showProject(UNSAVED);
}

/** The project on screen stays until the other has been read whole. */
export async function openPath(path: string): Promise<void> {
  showDialog(undefined);
  if (!(await confirmLeave())) return;
  try {
    const { text, revision } = await http.open(path);
    showProject({ project: parseProject(text, path), path, revision });
  } catch (error) {
    showFailure("The project could not be opened", new Fault(messageOf(error)));
  }
}

/** Replaces each source's path with that of the copied file of the same name. */
function withCopies(project: Project, copies: ReadonlyMap<string, string | undefined>): Project {
  const changes = project.nodes.flatMap((node, index) => {
    const copy = definitionOf(registry, node.type)?.source?.kind === "file" && copies.get(basename(String(node.path)));
    return copy ? set(["nodes", index, "path"], copy) : [];
  });
  return applyChanges(project, changes);
}

/**
 * The pipeline is converted in the page and never copied, since it may hold credentials. `copies` says where the files
 * that came with it are, by name.
 */
export async function importFile(file: File, copies: ReadonlyMap<string, string | undefined>): Promise<void> {
  try {
    const { importPipeline } = await import("../../import/importing.ts");
    const project = await importPipeline({ name: file.name, size: file.size, bytes: () => file.arrayBuffer() });
    if (!(await confirmLeave())) return;
    showProject(UNSAVED, withCopies(project, copies));
    showDialog({ kind: "imported" });
  } catch (error) {
    showFailure("The pipeline could not be imported", error);
  }
}

export async function openExample(id: string): Promise<void> {
  const added = await http.addExample(id).catch(notifyError);
  if (added) await openPath(added.path);
}

const enqueue = pLimit(1);

/** Resolves to whether it was saved. Saves are queued, so that each sends the revision that the one before made. */
export function saveTo(typed: string): Promise<boolean> {
  return enqueue(() => saveNow(normalize(typed)));
}

async function saveNow(path: string): Promise<boolean> {
  if (!(await settleOffer("Save"))) return false;
  endGesture();
  const { history, saved, generation } = useEditor.getState();
  const [from, to] = [folderOf(saved.path), folderOf(path)];
  const { root } = await http.workspace();
  const moved = (project: Project): Project => rebasePaths(project, resolve(root, from), resolve(root, to), registry);
  const project = moved(history.present);
  const text = printProject(project);
  const isSameFile = path === saved.path;
  let result = await http.save({ path, text, replaces: isSameFile ? saved.revision : null });
  while (!result.saved) {
    const reason = isSameFile ? "was changed after you opened it, by another tab or program" : "already exists";
    const answers = isSameFile ? ["Replace", "Save a copy"] : ["Replace"];
    const answer = await ask({ title: "Replace the file?", text: `${quote(path)} ${reason}.`, answers });
    if (answer === "Save a copy") void askForName(true);
    if (answer !== "Replace") return false;
    result = await http.save({ path, text, replaces: result.revision });
  }
  const now = useEditor.getState();
  if (now.generation !== generation) return true;
  update({
    saved: { project, path, revision: result.revision },
    // Earlier steps move too, or undo would bring back paths that no longer reach their files.
    history: mapHistory(now.history, (step) => (step === history.present ? project : moved(step))),
  });
  notify("success", `Saved ${path}`);
  return true;
}

function askForName(isCopy: boolean): Promise<boolean> {
  return new Promise((done) => showDialog({ kind: "saveAs", isCopy, done }));
}

export const saveAs = (): Promise<boolean> => askForName(false);

export async function save(): Promise<boolean> {
  const { path } = useEditor.getState().saved;
  return path === null ? saveAs() : ((await saveTo(path).catch(notifyError)) ?? false);
}

export function downloadFile(content: Blob, name: string): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** Works while the HTTP server is down. */
export function downloadCopy(): void {
  const { history, saved } = useEditor.getState();
  downloadFile(new Blob([printProject(history.present)]), basename(saved.path ?? `untitled${PROJECT_SUFFIX}`));
}

function failureTitle(error: unknown): string {
  if (error instanceof PartialRun) return "The run stopped part of the way";
  return hasOnlyQuestions(error) ? "Answer before running" : "The run did not finish";
}

export async function run(): Promise<void> {
  if (!(await settleOffer("Run"))) return;
  const [id, stop] = [crypto.randomUUID(), new AbortController()];
  // Cancel does not abort the request: a run that has begun replacing its outputs finishes, and must report that.
  const cancel = (): void =>
    void http.cancelRun(id).then(
      ({ isKnown }) => isKnown || stop.abort(),
      () => stop.abort(),
    );
  showDialog({ kind: "running", cancel });
  try {
    const result = await http.run({ ...runRequest(useEditor.getState()), id }, stop.signal);
    if (result) showDialog({ kind: "ran", result });
  } catch (error) {
    if (!stop.signal.aborted) showFailure(failureTitle(error), error);
  }
  recheckFiles();
}
