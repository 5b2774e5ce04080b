import { type RefObject, useEffect } from "react";
import { useReactFlow } from "reactflow";
import { selectedNode, useEditor } from "../state/store.ts";
import { heightOf, NODE_WIDTH, positionsOf } from "./placement.ts";

const MARGIN = 24;

/** How far to move so that a span lies inside a length. */
function shiftInto(start: number, size: number, length: number): number {
  if (start >= 0 && start + size <= length) return 0;
  return start < 0 ? MARGIN - start : length - MARGIN - size - start;
}

/** Pans just enough to bring a node into view when something other than the pointer selects it. */
export function useReveal(frame: RefObject<HTMLElement | null>): void {
  const flow = useReactFlow();
  useEffect(
    () =>
      useEditor.subscribe((state, previous) => {
        const node = selectedNode(state)?.node;
        const pane = frame.current;
        if (!node || !pane || state.selection === previous.selection || pane.querySelector(".react-flow__node:hover"))
          return;
        const position = positionsOf(state.history.present, state.automatic).get(node.id);
        if (!position || state.generation !== previous.generation) return;
        const { x, y, zoom } = flow.getViewport();
        const across = shiftInto(x + position.x * zoom, NODE_WIDTH * zoom, pane.clientWidth);
        const down = shiftInto(y + position.y * zoom, heightOf(node, state.history.present) * zoom, pane.clientHeight);
        if (across || down)
          void flow.setViewport({ x: x + across, y: y + down, zoom }, { duration: 200, interpolate: "linear" });
      }),
    [flow, frame],
  );
}
