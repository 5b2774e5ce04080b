import type { Project } from "../../../schemas/project.ts";

const STEPS_KEPT = 500;

/** Undo is a list of references: projects are frozen and share what an edit left alone. */
export interface History {
  readonly past: readonly Project[];
  readonly present: Project;
  readonly future: readonly Project[];
  /** The gesture that made `present`, while it lasts. */
  readonly gesture?: string;
}

export const startingAt = (present: Project): History => ({ past: [], present, future: [] });

export function recorded(history: History, next: Project, gesture?: string): History {
  if (next === history.present) return history;
  const continues = gesture !== undefined && gesture === history.gesture;
  const past = continues ? history.past : [...history.past, history.present].slice(-STEPS_KEPT);
  return { past, present: next, future: [], gesture };
}

export function undone(history: History): History {
  const { past, present, future } = history;
  const previous = past.at(-1);
  return previous ? { past: past.slice(0, -1), present: previous, future: [present, ...future] } : history;
}

export function redone(history: History): History {
  const {
    past,
    present,
    future: [next, ...future],
  } = history;
  return next ? { past: [...past, present], present: next, future } : history;
}

export function mapHistory({ past, present, future }: History, change: (project: Project) => Project): History {
  return { past: past.map(change), present: change(present), future: future.map(change) };
}
