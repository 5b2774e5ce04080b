import { type RefObject, useEffect } from "react";
import { type Rect, useReactFlow } from "reactflow";
import { type EditorState, useEditor } from "../state/store.ts";
import { heightOf, NODE_WIDTH, positionsOf } from "./layout.ts";
import { useLights } from "./lit-path.ts";

const MARGIN = 24;
/** What the zoom buttons take up along the bottom, beyond the margin. */
const FOOT = 16;
/** Cards are still legible at this zoom. */
const LEAST_ZOOM = 0.65;

/** How far to move so that a span lies inside a length, with a little room at each end. */
function shiftInto(start: number, size: number, length: number): number {
  if (start >= MARGIN / 2 && start + size <= length - MARGIN / 2) return 0;
  return start < MARGIN / 2 ? MARGIN - start : length - MARGIN - size - start;
}

function boundsOf({ analysis, autoPositions }: EditorState, ids?: readonly string[]): Rect | undefined {
  const places = [...positionsOf(analysis.project, autoPositions)].filter(([id]) => ids?.includes(id) ?? true);
  if (places.length === 0) return undefined;
  const x = Math.min(...places.map(([, place]) => place.x));
  const y = Math.min(...places.map(([, place]) => place.y));
  const right = Math.max(...places.map(([, place]) => place.x + NODE_WIDTH));
  const bottom = Math.max(
    ...places.map(([id, place]) => place.y + heightOf(analysis.nodes.get(id)?.node ?? { id }, analysis.project)),
  );
  return { x, y, width: right - x, height: bottom - y };
}

/** A wire is seen where it ends. */
const selectedIds = ({ selection, wires }: EditorState): readonly string[] =>
  selection.length ? selection : wires.map(({ node }) => node);

/** Brings the selection, or the step of a trace, into view: with the whole project while that stays legible, or else by the least pan. */
export function useReveal(frame: RefObject<HTMLElement | null>): void {
  const flow = useReactFlow();
  useEffect(() => {
    function reveal(pane: HTMLElement, ids?: readonly string[]): void {
      const [clientWidth, clientHeight] = [pane.clientWidth, pane.clientHeight - FOOT];
      const state = useEditor.getState();
      const [whole, view] = [boundsOf(state), flow.getViewport()];
      if (!whole) return;
      // Undoing the nodes that the view had followed would leave it on an empty canvas.
      const isLeftBehind = view.x + (whole.x + whole.width) * view.zoom < 2 * MARGIN;
      const wanted = boundsOf(state, ids ?? selectedIds(state)) ?? (isLeftBehind ? whole : undefined);
      if (!wanted) return;
      const showing = (box: Rect, zoom: number): typeof view => ({
        x: view.x + shiftInto(view.x + box.x * zoom, box.width * zoom, clientWidth),
        y: view.y + shiftInto(view.y + box.y * zoom, box.height * zoom, clientHeight),
        zoom,
      });
      const fitting = ({ width, height }: Rect): number =>
        Math.min(view.zoom, (clientWidth - 2 * MARGIN) / width, (clientHeight - 2 * MARGIN) / height);
      const panned = showing(wanted, view.zoom);
      if (panned.x === view.x && panned.y === view.y) return;
      const box = fitting(whole) >= LEAST_ZOOM ? whole : wanted;
      const zoom = Math.max(fitting(box), Math.min(view.zoom, LEAST_ZOOM));
      void flow.setViewport(showing(box, zoom), { duration: 200, interpolate: "linear" });
    }
    const stopLights = useLights.subscribe(({ focus }, previous) => {
      if (frame.current && focus !== undefined && focus !== previous.focus) reveal(frame.current, [focus]);
    });
    const stopSelection = useEditor.subscribe((state, previous) => {
      const pane = frame.current;
      const isSame = state.selection === previous.selection && state.wires === previous.wires;
      if (!pane || isSame || state.generation !== previous.generation) return;
      const isAdded = state.history.present !== previous.history.present;
      const isPointedAt = pane.querySelector(
        `.react-flow__node[data-id="${CSS.escape(state.selection[0] ?? "")}"]:hover, .react-flow__edge:hover, .react-flow__pane:active`,
      );
      // A frame later, because the first node shrinks the canvas to make room for its rows.
      if (isAdded || (selectedIds(state).length === 1 && !isPointedAt)) requestAnimationFrame(() => reveal(pane));
    });
    return () => [stopLights, stopSelection].forEach((stop) => stop());
  }, [flow, frame]);
}
