// What the panel asks of the engine.
import type { UseQueryResult } from "@tanstack/react-query";
import { useShallow } from "zustand/react/shallow";
import type { CellAddress, TracedRows, TracedSources, TraceStep } from "../../../../schemas/tracing.ts";
import { parseRef } from "../../../../engine/graph/wiring.ts";
import { http } from "../../state/http-client.ts";
import { type OutputScope, traceScope } from "../../state/output-queries.ts";
import { useEditor } from "../../state/store.ts";
import type { ValueView } from "../../state/trace.ts";
import { useIdleQuery, useViewQuery } from "../../state/useViewQuery.ts";

/** How many rows of each output are listed at a time. */
export const LISTED = 20;
/** Nothing is sent for the cells that a held arrow key passes over. */
export const PAUSE_MS = 40;
const IDLE_MS = 120;

function useScope(cell: CellAddress | undefined): OutputScope<object> {
  // With no cell there is nothing to ask, so a keystroke in the form need draw nothing.
  useEditor(useShallow(({ analysis, saved }) => cell && [analysis, saved]));
  return traceScope(useEditor.getState(), cell ? [parseRef(cell.output).node] : []);
}

const asking = ({ output, row, column }: CellAddress, limit: number) => ({ output, row, column, offset: 0, limit });

export const rowsIn = (answer: TraceStep | TracedSources): readonly TracedRows[] =>
  "sources" in answer ? answer.sources : answer.source ? [answer.source] : answer.inputs;

/** With the first rows of every output or, given a `page`, later rows of one. */
export function useTraced(
  view: ValueView | undefined,
  page?: { readonly only: string; readonly offset: number },
): UseQueryResult<TraceStep | TracedSources> {
  const isStep = view?.kind === "step";
  return useViewQuery(
    useScope(view),
    isStep ? "step" : "sources",
    view && { ...asking(view, LISTED), ...page },
    (request, signal): Promise<TraceStep | TracedSources> =>
      isStep ? http.traceStep(request, signal) : http.traceSources(request, signal),
    { pauseMs: PAUSE_MS },
  );
}

/** A step without its rows. */
export const useStepWords = (cell: CellAddress | undefined): UseQueryResult<TraceStep> =>
  useIdleQuery(useScope(cell), "step", cell && asking(cell, 0), http.stepWords, { pauseMs: IDLE_MS });

export const usePath = (cell: CellAddress | undefined): TracedSources["path"] | undefined =>
  useIdleQuery(useScope(cell), "sources", cell && asking(cell, 0), http.tracePath, { pauseMs: 2 * IDLE_MS }).data?.path;
