import Check from "@mui/icons-material/Check";
import Close from "@mui/icons-material/Close";
import {
  Autocomplete,
  Box,
  Button,
  Checkbox,
  FormControlLabel,
  Paper,
  Stack,
  TextField,
  Typography,
} from "@mui/material";
import type { ReactNode } from "react";
import { counted, quote, someOf } from "../../../engine/message-text.ts";
import { Spelling } from "../table-parts.tsx";
import type { Choice, Member } from "./proposals.ts";

export type Verdict = "accepted" | "refused";

interface GroupCardProps {
  readonly index: number;
  readonly members: readonly Member[];
  readonly choice: Choice;
  readonly verdict: Verdict | undefined;
  onChoice(choice: Choice): void;
  /** Without one, a refusal is taken back. */
  onVerdict(verdict?: Verdict): void;
}

const SPELLINGS_NAMED = 3;

function Decided({ members, choice, verdict, onVerdict }: GroupCardProps): ReactNode {
  const others = choice.included.filter((value) => value !== choice.keep);
  const names = (values: readonly string[]): string => someOf(values.map(quote), SPELLINGS_NAMED);
  return (
    <Stack direction="row" spacing={1} sx={{ alignItems: "center", minHeight: 24, width: "100%" }}>
      {verdict === "accepted" ? <Check fontSize="small" color="success" /> : <Close fontSize="small" color="action" />}
      <Typography variant="body2" color="textSecondary" sx={{ flex: 1, overflowWrap: "anywhere" }}>
        {verdict === "accepted"
          ? `Accepted: ${quote(choice.keep)} for ${names(others)}`
          : `Refused: ${names(members.map(({ value }) => value))} stay apart`}
      </Typography>
      {verdict === "refused" && (
        <Button sx={{ py: 0 }} onClick={() => onVerdict()}>
          Reconsider
        </Button>
      )}
    </Stack>
  );
}

function Undecided({ index, members, choice, onChoice, onVerdict }: GroupCardProps): ReactNode {
  const { keep, included } = choice;
  const changesAny = keep.trim() !== "" && included.some((value) => value !== keep);

  function include(value: string, isIncluded: boolean): void {
    const left = members.filter((each) => (each.value === value ? isIncluded : included.includes(each.value)));
    // The spelling of a member that is left out is not the one to keep.
    const kept = !isIncluded && value === keep ? (left[0]?.becomes ?? left[0]?.value ?? keep) : keep;
    onChoice({ keep: kept, included: left.map((each) => each.value) });
  }

  return (
    <>
      <Box sx={{ flex: "1 1 280px", minWidth: 0, maxHeight: 200, overflowY: "auto", pl: 0.25 }}>
        {members.map(({ value, count, becomes }) => (
          <Stack key={value} direction="row" spacing={1} sx={{ alignItems: "center" }}>
            <FormControlLabel
              sx={{ flex: 1, minWidth: 0, overflowWrap: "anywhere" }}
              control={
                <Checkbox checked={included.includes(value)} onChange={(_, checked) => include(value, checked)} />
              }
              label={<Spelling>{value}</Spelling>}
              slotProps={{ typography: { sx: { fontWeight: value === keep ? 600 : undefined } } }}
            />
            <Typography variant="caption" color="textSecondary" sx={{ textAlign: "right" }}>
              {becomes !== undefined && `${becomes === keep ? "already mapped" : `now ${quote(becomes)}`} · `}
              {counted(count, "row")}
            </Typography>
          </Stack>
        ))}
      </Box>
      <Autocomplete
        freeSolo
        forcePopupIcon
        disableClearable
        autoHighlight={false}
        sx={{ flex: "0 1 270px" }}
        options={[...new Set(members.flatMap(({ value, becomes }) => [becomes ?? value, value]))]}
        filterOptions={(options) => options}
        value={keep}
        inputValue={keep}
        onInputChange={(_, text) => text !== keep && onChoice({ keep: text, included })}
        renderInput={(params) => <TextField {...params} label="Spelling to keep" />}
      />
      <Stack direction="row" spacing={0.5}>
        <Button
          data-accepts={index}
          variant="contained"
          disabled={!changesAny}
          // The second click of a double one would land on the next group, unread.
          onClick={({ detail }) => detail < 2 && onVerdict("accepted")}
        >
          Accept
        </Button>
        <Button color="inherit" onClick={() => onVerdict("refused")}>
          Refuse
        </Button>
      </Stack>
    </>
  );
}

export function GroupCard(props: GroupCardProps): ReactNode {
  const { members, verdict } = props;
  return (
    <Paper
      role="group"
      aria-label={`Spellings like ${members[0]?.value}`}
      variant="outlined"
      sx={{ display: "flex", flexWrap: "wrap", alignItems: "center", gap: 2, px: 1.5, py: verdict ? 0.5 : 1.25 }}
    >
      {verdict ? <Decided {...props} /> : <Undecided {...props} />}
    </Paper>
  );
}
