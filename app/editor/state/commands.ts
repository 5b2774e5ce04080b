// The commands behind the toolbar and the keyboard.
import { showDialog, useDialogs } from "./dialogs.ts";
import { addChosenFiles } from "./node-actions.ts";
import { newProject, run, save, saveAs } from "./project-files.ts";
import { type EditorState, isReadOnly, redo, undo, useEditor } from "./store.ts";

export interface Command {
  readonly label: string;
  /** Each is pressed with Ctrl, or with ⌘ on a Mac. */
  readonly keys?: readonly string[];
  run(): unknown;
  isEnabled?(state: EditorState): boolean;
}

const isWritable = (state: EditorState): boolean => !isReadOnly(state);

export const COMMANDS = {
  new: { label: "New", run: newProject },
  open: { label: "Open", keys: ["O"], run: () => showDialog({ kind: "open" }) },
  addFile: { label: "Add file", run: addChosenFiles, isEnabled: isWritable },
  undo: { label: "Undo", keys: ["Z"], run: undo, isEnabled: ({ history }) => history.past.length > 0 },
  redo: { label: "Redo", keys: ["Shift+Z", "Y"], run: redo, isEnabled: ({ history }) => history.future.length > 0 },
  save: { label: "Save", keys: ["S"], run: save, isEnabled: isWritable },
  saveAs: { label: "Save as", keys: ["Shift+S"], run: saveAs, isEnabled: isWritable },
  run: { label: "Run", keys: ["Enter"], run, isEnabled: isWritable },
} satisfies Record<string, Command>;

export function shortcutOf({ keys }: Command): string | undefined {
  return keys && `${navigator.userAgent.includes("Mac") ? "⌘" : "Ctrl+"}${keys[0]}`;
}

export function onShortcut(event: KeyboardEvent): void {
  const { dialog, question } = useDialogs.getState();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || dialog || question) return;
  const pressed = `${event.shiftKey ? "shift+" : ""}${event.key}`.toLowerCase();
  const command = Object.values<Command>(COMMANDS).find(({ keys }) =>
    keys?.some((key) => key.toLowerCase() === pressed),
  );
  // A search box is no part of the project, so it keeps the browser's own undo.
  const isOwnUndo =
    (command === COMMANDS.undo || command === COMMANDS.redo) && (event.target as Element).matches("[type=search]");
  if (!command || isOwnUndo) return;
  event.preventDefault();
  if (command.isEnabled?.(useEditor.getState()) ?? true) command.run();
}
