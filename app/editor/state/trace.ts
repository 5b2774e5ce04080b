// The trace that is open, in place of the form.
import { hashKey } from "@tanstack/react-query";
import { create } from "zustand";
import type { Cell } from "../../../schemas/column-types.ts";
import type { RowAddress } from "../../../schemas/journey.ts";
import type { CellAddress } from "../../../schemas/tracing.ts";
import { findPlan } from "../../../engine/graph/analysis-lookups.ts";
import { parseRef } from "../../../engine/graph/wiring.ts";
import { traceScope } from "./output-queries.ts";
import { type EditorState, selectedNode, useEditor } from "./store.ts";

/** A value, by its last step or by its sources. */
export type ValueView = { readonly kind: "step" | "sources" } & CellAddress;
/** Where a row went. */
export type RowView = { readonly kind: "journey" } & RowAddress;
export type TraceView = ValueView | RowView;

/** How far each list of a view has been paged. */
type Offsets = Readonly<Record<string, number>>;

export interface Visited {
  readonly view: TraceView;
  readonly offsets: Offsets;
  readonly value?: Cell;
}

interface Trace {
  /** Missing while the panel is closed. */
  readonly view?: TraceView;
  readonly offsets: Offsets;
  /** Whether it has started again by itself, since the rows changed. */
  readonly isRenewed?: boolean;
  /** The views that led to it, first to last. */
  readonly trail: readonly Visited[];
  /** Selecting any other node brings its form back. */
  readonly selected?: string;
}

export const useTrace = create<Trace>(() => ({ trail: [], offsets: {} }));

export function startTrace(view: TraceView, isRenewed = false): void {
  useTrace.setState({ view, trail: [], offsets: {}, isRenewed, selected: selectedNode(useEditor.getState())?.node.id });
}

/** `value` is that of the view that is left, for the trail to show. */
export function traceOn(next: TraceView, value?: Cell): void {
  useTrace.setState(({ view, trail, offsets }) => ({
    view: next,
    trail: view ? [...trail, { view, offsets, value }] : [],
    offsets: {},
    isRenewed: false,
  }));
}

/** `place` counts from 0, or back from the trail's end. */
export function traceBack(place = -1): void {
  const { trail } = useTrace.getState();
  const visited = trail.at(place);
  if (visited) useTrace.setState({ view: visited.view, offsets: visited.offsets, trail: trail.slice(0, place) });
}

export function turnPage(list: string, offset: number): void {
  useTrace.setState(({ offsets }) => ({ offsets: { ...offsets, [list]: offset } }));
}

export function closeTrace(): void {
  if (useTrace.getState().view) useTrace.setState({ view: undefined, trail: [] });
}

/** After an edit or a changed file, the trail's row numbers may mean other rows. Only its start is still what the user chose. */
function followEditor(state: EditorState, previous: EditorState): void {
  const { view, trail, selected } = useTrace.getState();
  if (!view) return;
  if (state.generation !== previous.generation || selectedNode(state)?.node.id !== selected) return closeTrace();
  if (state.analysis === previous.analysis) return;
  const first = trail[0]?.view ?? view;
  const output = parseRef(first.output);
  const columns = findPlan(state.analysis, output)?.columns;
  if (!columns || (first.kind !== "journey" && !columns.some(({ name }) => name === first.column))) return closeTrace();
  const nodes = [view, ...trail.map((visited) => visited.view)].map((each) => parseRef(each.output).node);
  if (hashKey(traceScope(state, nodes).key) !== hashKey(traceScope(previous, nodes).key)) startTrace(first, true);
}

export const watchTrace = (): void => void useEditor.subscribe(followEditor);
