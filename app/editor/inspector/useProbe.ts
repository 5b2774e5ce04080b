import { useEffect, useState } from "react";
import type { Cell } from "../../../schemas/column.ts";
import type { NodeAnalysis } from "../../../engine/graph/node-analysis.ts";
import { fingerprint } from "../../../engine/plan/fingerprint.ts";
import { server, useLink } from "../state/server.ts";
import { runRequest, useEditor } from "../state/store.ts";

/** Jobs take turns, and the rows on screen go first. */
const AFTER_PREVIEW_MS = 200;

/** The answer to the node's probe as it is now. A failure shows in the preview, so here it is only no answer. */
export function useProbe({ node: { id }, probe }: NodeAnalysis): readonly (readonly Cell[])[] | undefined {
  const key = probe && fingerprint(probe);
  const link = useLink((state) => state.link);
  const [answer, setAnswer] = useState<{ key: string; rows: Cell[][] }>();
  useEffect(() => {
    if (!key || link !== "up") return;
    const stop = new AbortController();
    const ask = (): void =>
      void server.probe({ ...runRequest(useEditor.getState()), node: id }, stop.signal).then(
        (rows) => setAnswer({ key, rows }),
        () => undefined,
      );
    const timer = setTimeout(ask, AFTER_PREVIEW_MS);
    return () => {
      clearTimeout(timer);
      stop.abort();
    };
  }, [id, key, link]);
  return answer?.key === key ? answer?.rows : undefined;
}
