// Each move in the panel takes away the control that made it, so the focus waits on the panel for the next view.
import { afterRender } from "../../../../nodes/shared/form/focus.ts";
import type { Cell } from "../../../../schemas/column-types.ts";
import { focusPanel } from "../../state/navigation.ts";
import { closeTrace, startTrace, traceBack, traceOn, type TraceView } from "../../state/trace.ts";

const panel = (): HTMLElement | null => document.querySelector("[data-trace]");

/** Goes on to the first value that the view's own came from, unless the user has put the focus somewhere. */
export function focusFirstValue(): void {
  if (document.activeElement === panel())
    panel()?.querySelector<HTMLElement>("[data-first]")?.focus({ preventScroll: true });
}

function holdFocus(): void {
  afterRender(() => {
    panel()?.focus();
    focusFirstValue();
  });
}

export function openTrace(view: TraceView): void {
  startTrace(view);
  holdFocus();
}

export function goOn(view: TraceView, value?: Cell): void {
  traceOn(view, value);
  holdFocus();
}

export function goBack(place?: number): void {
  traceBack(place);
  holdFocus();
}

export function leaveTrace(): void {
  closeTrace();
  focusPanel("Preview");
}
