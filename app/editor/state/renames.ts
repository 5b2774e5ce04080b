// Notices when an edit renames a column that later nodes use.
import { create } from "zustand";
import { missingAfter } from "../../../engine/graph/analysis-lookups.ts";
import { followRename } from "../../../engine/graph/renaming.ts";
import { namesOf } from "../../../engine/plan/types.ts";
import { analysed, edit, type EditorState, selectedNode, useEditor } from "./store.ts";

export interface Rename {
  readonly old: string;
  readonly name: string;
}

interface Renames {
  readonly node?: string;
  /** The node's columns when it was last ready. */
  readonly names?: readonly string[];
  readonly renames: readonly Rename[];
}

export const useRenames = create<Renames>(() => ({ renames: [] }));

function notice(state: EditorState): void {
  const selected = selectedNode(state);
  const before = useRenames.getState();
  const names = selected?.compiled && namesOf(selected.compiled.outputs[0].columns);
  const node = selected && `${state.generation} ${selected.node.id}`;
  if (node !== before.node) return useRenames.setState({ node, names, renames: [] });
  if (!names || names.join("\n") === before.names?.join("\n")) return;
  const old = before.names?.length === names.length ? before.names : [];
  const fresh = old.flatMap((each, index) => (names.includes(each) ? [] : { old: each, name: names[index] as string }));
  // A name that is typed letter by letter is one rename, from where it began.
  const carried = before.renames.map((each) => ({
    ...each,
    name: fresh.find(({ old }) => old === each.name)?.name ?? each.name,
  }));
  const renames = [
    ...carried.filter((each) => !fresh.some(({ old }) => old === each.old)),
    ...fresh.filter(({ name }) => !old.includes(name)),
  ];
  useRenames.setState({
    names,
    renames: renames.filter(({ old, name }) => !names.includes(old) && names.includes(name)),
  });
}

export const watchRenames = (): void => void useEditor.subscribe(notice);

/** Those that have left a later node without its column. */
export function pendingRenames({ analysis }: EditorState, id: string, renames: readonly Rename[]): Rename[] {
  const missing = renames.length ? missingAfter(analysis, id) : [];
  return renames.filter(({ old }) => missing.includes(old));
}

export function applyRenames(id: string, renames: readonly Rename[]): void {
  edit((project) =>
    renames.reduce((current, { old, name }) => followRename(current, id, old, name, analysed), project),
  );
}
