import {
  Alert,
  Box,
  Button,
  Dialog,
  DialogActions,
  DialogContent,
  DialogTitle,
  LinearProgress,
  Stack,
  Typography,
} from "@mui/material";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { set } from "../../../engine/document/changes.ts";
import { counted } from "../../../engine/message-text.ts";
import { useForm } from "../../shared/form/context.tsx";
import { afterRender, enter } from "../../shared/form/focus.ts";
import { HelpText } from "../../shared/form/layout.tsx";
import type { ValueCount } from "../counts.ts";
import type { Entry } from "../settings.ts";
import { usePaging } from "../table-parts.tsx";
import { GroupCard, type Verdict } from "./GroupCard.tsx";
import { accepted, type Choice, isAccepted, type Proposal, replacementsOf } from "./proposals.ts";
import type { Request } from "./worker.ts";

const PAGE_GROUPS = 10;
/** Centred, it would move each time that a group folds up. */
const AT_TOP = { "& .MuiDialog-container": { alignItems: "flex-start" } };

/** Found once, so that the list holds still while the user works through it. */
function useProposals(
  values: readonly ValueCount[],
  map: readonly Entry[],
): readonly Proposal[] | "failed" | undefined {
  const [request] = useState((): Request => [
    values.map(({ value, count }) => ({ value, count })),
    replacementsOf(map),
  ]);
  const [found, setFound] = useState<readonly Proposal[] | "failed">();
  useEffect(() => {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Proposal[]>) => setFound(data);
    worker.onerror = () => setFound("failed");
    worker.postMessage(request);
    return () => worker.terminate();
  }, [request]);
  return found;
}

const idOf = ({ members }: Proposal): string => JSON.stringify(members.map(({ value }) => value).sort());

interface SimilarDialogProps {
  readonly values: readonly ValueCount[];
  readonly isPartial: boolean;
  readonly map: readonly Entry[];
  readonly refused: ReadonlySet<string>;
  onRefused(refused: ReadonlySet<string>): void;
  onClose(): void;
}

export function SimilarDialog({ values, isPartial, map, refused, onRefused, onClose }: SimilarDialogProps): ReactNode {
  const { change } = useForm();
  const found = useProposals(values, map);
  const proposals = typeof found === "object" ? found : [];
  const [choices, setChoices] = useState<ReadonlyMap<Proposal, Choice>>(new Map());
  const [given, setGiven] = useState<ReadonlySet<Proposal>>(new Set());
  const paging = usePaging(proposals.length, PAGE_GROUPS);
  const content = useRef<HTMLElement>(null);
  const replacements = replacementsOf(map);
  const choiceOf = (proposal: Proposal): Choice => choices.get(proposal) ?? proposal;
  // Going by the map too, so that Undo opens a group again.
  const verdicts = proposals.map((proposal): Verdict | undefined => {
    if (given.has(proposal) && isAccepted(replacements, choiceOf(proposal))) return "accepted";
    return refused.size > 0 && refused.has(idOf(proposal)) ? "refused" : undefined;
  });
  const countOf = (verdict?: Verdict): string =>
    verdicts.filter((each) => each === verdict).length.toLocaleString("en");

  function focusOn(index: number): void {
    if (index >= 0) paging.show(index);
    afterRender(() => {
      const dialog = content.current?.closest("[role=dialog]");
      enter(dialog?.querySelector<HTMLElement>(`[data-accepts="${index}"], [data-done]`) ?? undefined);
    });
  }

  function decide(proposal: Proposal, index: number, verdict: Verdict | undefined): void {
    if (verdict === "accepted") {
      change([set(["map"], accepted(map, choiceOf(proposal)))]);
      setGiven(new Set(given).add(proposal));
    } else if (verdict) onRefused(new Set(refused).add(idOf(proposal)));
    else onRefused(new Set([...refused].filter((id) => id !== idOf(proposal))));
    focusOn(verdict ? verdicts.indexOf(undefined, index + 1) : index);
  }

  const undecided = verdicts.filter((verdict) => !verdict).length;
  const compared = counted(values.length, "value");
  return (
    <Dialog open sx={AT_TOP} fullWidth maxWidth="md" onClose={onClose}>
      <DialogTitle sx={{ pb: 0.5 }}>Similar values</DialogTitle>
      <Stack spacing={1} sx={{ px: 3, pb: 1.5 }}>
        <Typography variant="body2" color="textSecondary" role="status">
          {found === undefined && `Comparing ${compared}…`}
          {proposals.length > 0 &&
            `${counted(proposals.length, "group")} among ${compared}: ${countOf("accepted")} accepted, ${countOf("refused")} refused, ${countOf()} left. Only what you accept is saved.`}
        </Typography>
        {isPartial && (
          <Alert severity="warning" sx={{ py: 0 }}>
            The column has more values than can be compared. Only its {compared} with the most rows are.
          </Alert>
        )}
      </Stack>
      <DialogContent dividers ref={content} sx={{ py: 1.5 }}>
        {found === undefined && <LinearProgress aria-label="Comparing" sx={{ my: 4 }} />}
        {found === "failed" && (
          <Alert severity="error">The values could not be compared. Reload the page and try again.</Alert>
        )}
        {typeof found === "object" && found.length === 0 && (
          <HelpText>No similar spellings are left among {compared}.</HelpText>
        )}
        <Stack spacing={1}>
          {proposals.slice(paging.first, paging.end).map((proposal, down) => {
            const index = paging.first + down;
            return (
              <GroupCard
                key={index}
                index={index}
                members={proposal.members}
                choice={choiceOf(proposal)}
                verdict={verdicts[index]}
                onChoice={(choice) => setChoices(new Map(choices).set(proposal, choice))}
                onVerdict={(verdict) => decide(proposal, index, verdict)}
              />
            );
          })}
        </Stack>
      </DialogContent>
      <DialogActions sx={{ pt: 1.5 }}>
        <Box sx={{ flex: 1 }}>{paging.control}</Box>
        {undecided > 0 ? (
          <Button data-done color="inherit" onClick={onClose}>
            Close, leaving {counted(undecided, "group")} undecided
          </Button>
        ) : (
          <Button data-done variant="contained" onClick={onClose}>
            Done
          </Button>
        )}
      </DialogActions>
    </Dialog>
  );
}
