import { type ReactNode, type SyntheticEvent, useEffect, useEffectEvent, useRef } from "react";
import type { Page } from "../../../../schemas/messages.ts";
import { http } from "../../state/http-client.ts";
import type { PreviewTarget } from "../../state/preview.ts";
import { startTrace, type TraceView, useTrace } from "../../state/trace.ts";
import { useViewQuery } from "../../state/useViewQuery.ts";
import { type CellPlace, useCells } from "../cells.ts";
import { ExplanationBar } from "./ExplanationBar.tsx";
import { openTrace } from "./focus.ts";
import { PAUSE_MS } from "./queries.ts";

/** The one cell that is picked, or with an empty `column` the one row. A block is picked to be copied, not traced. */
function usePicked({ rowCount, columns }: Page): CellPlace | undefined {
  const focus = useCells((state) => state.focus);
  const anchor = useCells((state) => state.anchor) ?? focus;
  if (!focus || focus.row > rowCount || anchor?.row !== focus.row || anchor.column !== focus.column) return undefined;
  return !focus.column || columns.some(({ name }) => name === focus.column) ? focus : undefined;
}

/** In window order, a row's place in the grid is not its number in the output. */
function useOutputRow(target: PreviewTarget, { marks }: Page, shown: number | undefined): number | undefined {
  const later = marks && shown && shown > marks.length ? { offset: shown - 1, limit: 1 } : undefined;
  const { data } = useViewQuery(target, "page", later, http.preview, { pauseMs: PAUSE_MS });
  return marks && shown ? (later ? data?.marks?.[0] : marks[shown - 1])?.row : shown;
}

interface TracedGridProps {
  readonly target: PreviewTarget;
  readonly page: Page;
  /** The columns whose values the node explains itself. */
  readonly explained: readonly string[];
  /** The grid. */
  readonly children: ReactNode;
}

/** Ties the grid's picked cell to the bar below it and, while that is open, to the panel. */
export function TracedGrid({ target, page, explained, children }: TracedGridProps): ReactNode {
  const picked = usePicked(page);
  const row = useOutputRow(target, page, picked?.row);
  const { output } = target.fields;
  const column = picked?.column;
  // Kept until the row's number is known.
  const asked = useRef<TraceView["kind"]>(undefined);

  function open(kind: TraceView["kind"]): void {
    asked.current = picked && row === undefined ? kind : undefined;
    if (row === undefined) return;
    openTrace(column && kind !== "journey" ? { kind, output, row, column } : { kind: "journey", output, row });
  }

  const follow = useEffectEvent(() => {
    if (asked.current) return open(asked.current);
    const { view, trail } = useTrace.getState();
    const kind = (trail[0]?.view ?? view)?.kind;
    if (kind && row && column) startTrace(kind === "journey" ? { kind, output, row } : { kind, output, row, column });
  });
  useEffect(() => follow(), [output, row, column]);

  function onChosen({ target: chosen }: SyntheticEvent): void {
    if ((chosen as Element).closest(".ag-cell")) open("step");
  }

  return (
    <>
      <div
        style={{ flex: 1, minHeight: 0 }}
        onDoubleClick={onChosen}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || event.ctrlKey || event.metaKey || !(event.target as Element).matches(".ag-cell"))
            return;
          // Or the key would also press whatever takes the focus.
          event.preventDefault();
          onChosen(event);
        }}
      >
        {children}
      </div>
      <ExplanationBar {...{ target, picked, row, explained }} onOpen={open} />
    </>
  );
}
