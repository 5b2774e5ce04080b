import { resolve } from "pathe";
import type { Project } from "../../../schemas/project.ts";
import { applyChanges, set } from "../../../engine/document/changes.ts";
import { valueAt } from "../../../engine/document/json.ts";
import { parseProject, printProject, requireCurrent } from "../../../engine/document/project.ts";
import { rebasePaths } from "../../../engine/graph/edits.ts";
import { fragmentOf, pasted } from "../../../engine/graph/copy-paste.ts";
import { registry } from "../../../nodes/registry.ts";
import { automaticPositions, clearOf, positionsOf } from "../canvas/layout.ts";
import { notifyError, notify } from "./dialogs.ts";
import { removeSelected } from "./node-actions.ts";
import { editAndSelect, folderOf, useEditor } from "./store.ts";

const TAB = crypto.randomUUID();
/** Only relative paths between workspace folders are computed, so the real root is not needed. */
const ROOT = "/workspace";

const origin = (): { project: string; folder: string } => {
  const { generation, saved } = useEditor.getState();
  return { project: `${TAB} ${generation}`, folder: folderOf(saved.path) };
};

export function copiedText(): string | undefined {
  const { history, autoPositions, selection } = useEditor.getState();
  const positions = [...positionsOf(history.present, autoPositions)].filter(([id]) => selection.includes(id));
  if (positions.length === 0) return undefined;
  return printProject(
    applyChanges(fragmentOf(history.present, new Map(positions), registry), [set(["x-copied"], origin())]),
  );
}

export function pasteText(text: string): void {
  let fragment: Project;
  try {
    fragment = requireCurrent(parseProject(text, "The clipboard"), "What was copied");
  } catch (error) {
    return text.includes('"mullion"')
      ? notifyError(error)
      : notify("info", "The clipboard holds no nodes. To paste cells, add a Table node.");
  }
  const { history, autoPositions } = useEditor.getState();
  const here = origin();
  const from = String(valueAt(fragment, ["x-copied", "folder"]) ?? here.folder);
  const moved = rebasePaths(fragment, resolve(ROOT, from), resolve(ROOT, here.folder), registry);
  const positions = clearOf(
    positionsOf(moved, automaticPositions(moved)),
    history.present,
    positionsOf(history.present, autoPositions),
  );
  const keepsWires = valueAt(fragment, ["x-copied", "project"]) === here.project;
  const [project, ids] = pasted(history.present, moved, { positions, keepsWires }, registry);
  editAndSelect(() => project, ids);
}

export const copy = (): Promise<void> => navigator.clipboard.writeText(copiedText() ?? "");
export const cut = (): Promise<void> => copy().then(removeSelected, notifyError);
export const paste = (): Promise<void> =>
  navigator.clipboard
    .readText()
    .then(pasteText, () => notify("info", "The browser keeps the clipboard from this menu; paste with the keys."));
export const duplicate = (): void => pasteText(copiedText() ?? "");
