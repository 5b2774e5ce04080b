// What each card shows. It is worked out in one place, so that a keystroke need not visit hundreds of cards.
import { useLayoutEffect } from "react";
import { create } from "zustand";
import { shallow } from "zustand/shallow";
import type { ProjectProblem } from "../../../schemas/problem.ts";
import { labelOf } from "../../../engine/graph/analysis-lookups.ts";
import type { NodeAnalysis } from "../../../engine/graph/node-analysis.ts";
import { useDataProblems } from "../state/findings.ts";
import { type EditorState, isReadOnly, useEditor } from "../state/store.ts";
import { inputLabels, outputPorts } from "./flow.ts";
import { descriptionOf, type Place, placeOf, type Status, statusOf } from "./status.ts";

/** Flat, so that equal faces compare equal and cause no render. */
export interface Face extends Status, Partial<Place> {
  readonly type: string;
  readonly label: string;
  readonly description: string;
  /** The ports, as JSON. */
  readonly inputs: string;
  readonly outputs: string;
  readonly isEditable: boolean;
  readonly isDashed: boolean;
}

const useFaces = create<ReadonlyMap<string, Face>>(() => new Map());

export const useFace = (id: string): Face | undefined => useFaces((faces) => faces.get(id));

function faceOf(state: EditorState, analysis: NodeAnalysis, fromData: readonly ProjectProblem[]): Face {
  const { id, type } = analysis.node;
  return {
    ...statusOf(
      state,
      id,
      fromData.filter(({ node }) => node === id),
    ),
    ...placeOf(state, id),
    type: String(type),
    label: labelOf(analysis),
    description: descriptionOf(analysis),
    inputs: JSON.stringify(inputLabels(analysis).map((label) => ({ label }))),
    outputs: JSON.stringify(outputPorts(analysis, state.analysis.project)),
    isEditable: analysis.settings !== undefined && !isReadOnly(state),
    isDashed: analysis.state === "unset" || !analysis.settings,
  };
}

function redraw(fromData: readonly ProjectProblem[], onlyLabels = false): void {
  const state = useEditor.getState();
  const before = useFaces.getState();
  const faces = new Map<string, Face>();
  for (const [id, analysis] of state.analysis.nodes) {
    const old = before.get(id);
    const face = old && onlyLabels ? { ...old, label: labelOf(analysis) } : faceOf(state, analysis, fromData);
    faces.set(id, old && shallow(old, face) ? old : face);
  }
  if (!shallow(faces, before)) useFaces.setState(faces, true);
}

const TYPING_PAUSE_MS = 250;

/** A half-typed formula breaks its node and blocks the later ones, so during typing the cards wait for a pause, and do not flicker. */
export function KeepFaces(): null {
  const analysis = useEditor((state) => state.analysis);
  const fromData = useDataProblems();
  useLayoutEffect(() => {
    if (useEditor.getState().history.gesture === undefined) return redraw(fromData);
    redraw(fromData, true);
    const timer = setTimeout(redraw, TYPING_PAUSE_MS, fromData);
    return () => clearTimeout(timer);
  }, [analysis, fromData]);
  return null;
}
