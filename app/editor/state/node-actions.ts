// Edits that the canvas, the palette and the toolbar share.
import { relative } from "pathe";
import type { JsonObject } from "../../../schemas/json.ts";
import { type Position, PROJECT_SUFFIX } from "../../../schemas/project.ts";
import { set } from "../../../engine/document/changes.ts";
import { definitionOf } from "../../../engine/graph/contract.ts";
import { addNode, changeNode, connect, deleteNodes, freeId, type InputRef } from "../../../engine/graph/edits.ts";
import { registry } from "../../../nodes/definitions.ts";
import { freeSpot, positionsOf, rightOf } from "../canvas/placement.ts";
import { complain, notify, useDialogs } from "./dialogs.ts";
import { openPath } from "./project-files.ts";
import { server } from "./server.ts";
import { edit, folderOf, select, selectedNode, useEditor } from "./store.ts";

/** Without a position, the node goes after the selected one and takes its rows. */
export function add(type: string, at?: Position, settings: JsonObject = {}): void {
  const state = useEditor.getState();
  const positions = positionsOf(state.history.present, state.automatic);
  const selected = selectedNode(state);
  const follows =
    !at && selected?.settings && definitionOf(registry, type)?.inputs.length ? selected.node.id : undefined;
  const beside = follows && positions.get(follows);
  const id = freeId(state.history.present, type);
  const node = { id, type, ...(follows && { inputs: [follows] }), ...settings };
  const position = at ?? freeSpot(node, beside ? rightOf(beside) : { x: 0, y: 0 }, state.history.present, positions);
  edit((project) => addNode(project, node, position));
  select([id]);
}

export function relabel(id: string, label: string): void {
  edit((project) => changeNode(project, id, [set(["label"], label || undefined)]), `${id}.label`);
}

export function remove(ids: readonly string[], wires: readonly InputRef[] = []): void {
  edit((project) => {
    const unwired = wires.reduce((current, port) => connect(current, null, port, registry), project);
    return deleteNodes(unwired, new Set(ids), registry);
  });
}

export function fromProjectFolder(workspacePath: string): string {
  return relative(folderOf(useEditor.getState().stored.path), workspacePath);
}

/** Copies a file into the workspace, and gives its path there. */
export async function copyIn(file: File): Promise<string | undefined> {
  notify("info", `Copying ${file.name} into the workspace…`);
  const added = await server.addFile(file).catch(complain);
  if (added?.path === file.name) useDialogs.setState({ notice: undefined });
  else if (added) notify("info", `${file.name} is in the workspace as ${added.path}.`);
  return added?.path;
}

/** A project is opened; any other file gets a Read node. */
export async function addFiles(files: readonly File[], at?: Position): Promise<void> {
  for (const file of files) {
    const path = await copyIn(file);
    if (path?.endsWith(PROJECT_SUFFIX)) return openPath(path);
    const { history, automatic } = useEditor.getState();
    if (path)
      add(
        "read",
        at && freeSpot({ id: "", type: "read" }, at, history.present, positionsOf(history.present, automatic)),
        {
          path: fromProjectFolder(path),
        },
      );
  }
}

export function chooseFiles(multiple: boolean): Promise<File[]> {
  return new Promise((resolve) => {
    const input = Object.assign(document.createElement("input"), { type: "file", multiple });
    input.onchange = input.oncancel = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}

export const addChosenFiles = async (): Promise<void> => addFiles(await chooseFiles(true));
