// Offers at the foot of a form, so that no field moves when they appear.
import Lightbulb from "@mui/icons-material/LightbulbOutlined";
import { Alert, Box, Button, Stack } from "@mui/material";
import { type ReactNode, useDeferredValue, useMemo, useState } from "react";
import type { NodeAnalysis } from "../../../engine/graph/node-analysis.ts";
import { applyFix } from "../state/fixes.ts";
import { http } from "../state/http-client.ts";
import { outputScope } from "../state/output-queries.ts";
import { useViewQuery } from "../state/useViewQuery.ts";
import { useEditor } from "../state/store.ts";

const PAUSE_MS = 200;

interface OfferProps {
  readonly children: ReactNode;
  readonly action?: string;
  onAccept(): void;
  onClose(): void;
}

function Offer({ children, action, onAccept, onClose }: OfferProps): ReactNode {
  return (
    <Alert
      role="status"
      severity="info"
      icon={<Lightbulb fontSize="inherit" />}
      closeText="Dismiss"
      onClose={onClose}
      sx={{ py: 0, overflowWrap: "anywhere" }}
    >
      {children}
      {action && (
        <Box sx={{ mt: 0.75 }}>
          <Button variant="outlined" color="inherit" sx={{ py: 0 }} onClick={onAccept}>
            {action}
          </Button>
        </Box>
      )}
    </Alert>
  );
}

export function Advice({ analysis }: { analysis: NodeAnalysis }): ReactNode {
  const { id } = analysis.node;
  const compiled = useDeferredValue(analysis.compiled);
  const hints = useMemo(() => compiled?.hints?.() ?? [], [compiled]);
  const plans = hints.map(({ evidence }) => evidence);
  const scope = outputScope(useEditor.getState(), plans, {});
  const { data: evidence } = useViewQuery(scope, "hints", { node: id }, http.evidence, {
    pauseMs: PAUSE_MS,
    // Deferred hints belong to an earlier project than the one that would be sent.
    enabled: hints.length > 0 && compiled === analysis.compiled,
  });
  const [dismissed, setDismissed] = useState<readonly string[]>([]);
  const advice = hints
    .flatMap(({ advise }, index) => (evidence?.[index] && advise(evidence[index])) || [])
    .filter(({ message }) => !dismissed.includes(message));
  if (advice.length === 0) return null;
  return (
    <Stack
      component="section"
      aria-label="Hints"
      spacing={0.75}
      sx={{ p: 1, maxHeight: "38%", flexShrink: 0, overflowY: "auto", borderTop: 1, borderColor: "divider" }}
    >
      {advice.map(({ message, fix }) => (
        <Offer
          key={message}
          action={fix?.label}
          onAccept={() => fix && applyFix(id, fix)}
          onClose={() => setDismissed([...dismissed, message])}
        >
          {message}
        </Offer>
      ))}
    </Stack>
  );
}
