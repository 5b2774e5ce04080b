// Keyboard focus and selection.
import type { Position } from "../../../schemas/project.ts";
import { select, selectedNode, useEditor } from "./store.ts";

export interface CanvasHandle {
  fit(): void;
  /** The middle of the view, on the canvas and on the screen. */
  middle(): { readonly canvas: Position; readonly screen: Position };
}

/** Set while a canvas is on screen. */
export const canvas: { current?: CanvasHandle } = {};

const FIELDS = 'input:not([aria-hidden]), textarea:not([aria-hidden]), [role="combobox"], [contenteditable], button';

/** After the next paint, when what an edit has brought is on screen. */
const afterPaint = (work: () => void): void => void requestAnimationFrame(() => setTimeout(work));

/** Focuses the setting's question or field, else that of its nearest parent, else the form's first field. */
export function focusField(path = ""): void {
  afterPaint(() => {
    const form = document.querySelector("[data-form]");
    const keys = path.split(".");
    const places = keys.map((_, cut) =>
      form?.querySelector(`[data-setting="${CSS.escape(keys.slice(0, keys.length - cut).join("."))}"]`),
    );
    const question = document.querySelector(`[data-question="${CSS.escape(path)}"]`);
    const place = question ?? places.find(Boolean) ?? form;
    place?.scrollIntoView({ block: "nearest" });
    place?.querySelector<HTMLElement>(FIELDS)?.focus();
  });
}

export function focusCanvas(): void {
  afterPaint(() => {
    const node = document.querySelector<HTMLElement>(".react-flow__node.selected");
    (node ?? document.querySelector<HTMLElement>("[data-canvas]"))?.focus({ preventScroll: true });
  });
}

export function goTo(node: string | null, path: string): void {
  select(node === null ? [] : [node]);
  focusField(path);
}

/** In the order that the nodes run. */
export function selectNeighbour(step: 1 | -1): void {
  const state = useEditor.getState();
  const ids = [...state.analysis.nodes.keys()];
  const place = ids.indexOf(selectedNode(state)?.node.id ?? "");
  const next = ids.at(place < 0 ? Math.min(0, step) : (place + step) % ids.length);
  if (next) select([next]);
  focusCanvas();
}
