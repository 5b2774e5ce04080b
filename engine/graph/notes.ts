import type { Position, Project } from "../../schemas/project.ts";
import { append, applyChanges, remove, set } from "../document/changes.ts";
import { isJsonObject } from "../document/json.ts";

export interface Note {
  readonly id: string;
  readonly text: string;
  /** Its place in the file's list. */
  readonly index: number;
}

/** An entry without an id of its own cannot be placed, so it is kept but not shown. */
export function notesOf({ notes, nodes }: Project): Note[] {
  if (!Array.isArray(notes)) return [];
  const taken = new Set(nodes.map(({ id }) => id));
  return notes.flatMap((note, index) => {
    if (!isJsonObject(note) || typeof note.id !== "string" || taken.has(note.id)) return [];
    taken.add(note.id);
    return { id: note.id, text: typeof note.text === "string" ? note.text : "", index };
  });
}

export function addNote(project: Project, id: string, position: Position): Project {
  return applyChanges(project, [append(["notes"], { id, text: "" }), set(["layout", id], position)]);
}

export function writeNote(project: Project, id: string, text: string): Project {
  const own = notesOf(project).filter((note) => note.id === id);
  return applyChanges(
    project,
    own.map(({ index }) => set(["notes", index, "text"], text)),
  );
}

export function deleteNotes(project: Project, ids: ReadonlySet<string>): Project {
  const going = notesOf(project).filter(({ id }) => ids.has(id));
  return applyChanges(
    project,
    going.reverse().flatMap(({ id, index }) => [remove(["notes"], index), set(["layout", id], undefined)]),
  );
}
