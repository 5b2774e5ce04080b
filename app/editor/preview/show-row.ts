import { type OutputRef, printRef } from "../../../engine/graph/wiring.ts";
import { afterRender } from "../../../nodes/shared/form/focus.ts";
import { changeView } from "../state/node-views.ts";
import { currentResult, showPort, usePreview } from "../state/preview.ts";
import { select } from "../state/store.ts";
import { useTrace } from "../state/trace.ts";
import { useCells } from "./cells.ts";
import { ROW_HEIGHT } from "./grid-columns.ts";

const ROWS_ABOVE = 2;

/** Selects the output's node, and picks this row in the grid once its rows are there. `row` counts from 1. An open trace stays. */
export function showRow(output: OutputRef, row: number, column?: string): void {
  useTrace.setState({ selected: output.node });
  usePreview.setState({ tab: "Rows" });
  showPort(output);
  const scroll = { top: Math.max(0, row - 1 - ROWS_ABOVE) * ROW_HEIGHT, left: 0 };
  changeView(output.node, { inWindowOrder: false, scroll });
  useCells.setState({ focus: undefined, anchor: undefined });
  select([output.node]);

  function pickWhenShown(): void {
    const state = usePreview.getState();
    const isWanted = !!state.target && printRef(state.target.output) === printRef(output);
    if (isWanted && !currentResult(state)) return;
    stop();
    const whole = { row, column: "" };
    if (isWanted) afterRender(() => useCells.setState({ focus: whole, anchor: whole, jump: { row, column } }));
  }
  const stop = usePreview.subscribe(pickWhenShown);
  pickWhenShown();
}
