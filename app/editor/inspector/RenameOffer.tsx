// The offer to make later nodes follow a rename or a swap. It stays, whichever node is selected.
import { Alert, Box, Button } from "@mui/material";
import { type ReactNode, useEffect, useState } from "react";
import type { Analysis } from "../../../engine/graph/analysis.ts";
import { isNeeded, type Update, updateFor } from "../../../engine/graph/renames/offer.ts";
import type { PendingEdit } from "../../../engine/graph/renames/pending-edits.ts";
import { counted, listed, quote } from "../../../engine/message-text.ts";
import { registry } from "../../../nodes/registry.ts";
import { labelOf } from "../canvas/status.ts";
import { acceptUpdate, dismissUpdate, usePendingEdits } from "../state/renames.ts";
import { useEditor } from "../state/store.ts";

const MOST_LISTED = 4;

/** Working out the update takes in every later node, so it waits for a pause in typing. */
const PAUSE_MS = 150;

function Offer({ pending }: { pending: readonly PendingEdit[] }): ReactNode {
  const current = useEditor((state) => state.analysis);
  const [found, setFound] = useState<{ update: Update; analysis: Analysis }>();
  useEffect(() => {
    const timer = setTimeout(
      () => setFound({ update: updateFor(pending, current, registry), analysis: current }),
      PAUSE_MS,
    );
    return () => clearTimeout(timer);
  }, [pending, current]);
  if (!found || !isNeeded(found.update)) return null;
  const { update, analysis } = found;

  const { renames, losses, project } = update;
  const refusal = losses.find(({ isRefusal }) => isRefusal);
  const pairs = renames.slice(0, MOST_LISTED).map(({ from, to }) => `${quote(from)} is now ${quote(to)}`);
  const more =
    renames.length > MOST_LISTED
      ? [counted(renames.length - MOST_LISTED, "other name has changed", "other names have changed")]
      : [];
  const added = project.nodes.length - analysis.project.nodes.length;
  const titleOf = (id: string): string => {
    const node = analysis.nodes.get(id);
    return node ? `${labelOf(node)} (${id})` : id;
  };
  return (
    <Box
      component="section"
      aria-label="Later nodes"
      sx={{ p: 1, maxHeight: "38%", flexShrink: 0, overflowY: "auto", borderTop: 1, borderColor: "divider" }}
    >
      <Alert
        role="status"
        severity={losses.length ? "warning" : "info"}
        closeText="Dismiss"
        onClose={dismissUpdate}
        sx={{ py: 0, overflowWrap: "anywhere" }}
      >
        {refusal ? (
          <>
            Later nodes cannot be kept as they were: {titleOf(refusal.node)} {refusal.message} Undo the change, or put
            them right by hand.
          </>
        ) : (
          <>
            {renames.length > 0 && <div>Later nodes still use old names: {listed([...pairs, ...more])}.</div>}
            {added > 0 && <div>Updating adds {counted(added, "node")}, so that every input has the same names.</div>}
            {losses.map(({ node, message }) => (
              <div key={node}>
                {titleOf(node)} {message}
              </div>
            ))}
            {renames.length > 0 && (
              <Button variant="outlined" color="inherit" sx={{ mt: 0.75, py: 0 }} onClick={acceptUpdate}>
                Update the later nodes
              </Button>
            )}
          </>
        )}
      </Alert>
    </Box>
  );
}

export function RenameOffer(): ReactNode {
  const pending = usePendingEdits();
  return pending.length > 0 && <Offer pending={pending} />;
}
