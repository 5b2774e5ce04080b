import { ButtonBase, Paper, Stack, Typography } from "@mui/material";
import type { ReactNode } from "react";
import type { Question } from "../../schemas/files.ts";
import { set } from "../../engine/document/changes.ts";
import { listed, quote } from "../../engine/words.ts";
import { useForm, useProblems } from "../shared/form/context.tsx";

export const CHOICE_LABELS = { dmy: "Day first", mdy: "Month first", ".": "Point: 1,234.5", ",": "Comma: 1.234,5" };

const LONG_DATE = new Intl.DateTimeFormat("en-GB", { dateStyle: "long", timeZone: "UTC" });

function Choice({ question: { setting, choices, samples }, index }: { question: Question; index: number }): ReactNode {
  const { change } = useForm();
  const choice = choices[index] as keyof typeof CHOICE_LABELS;
  const inWords = (reading = ""): string =>
    setting === "dateOrder" && reading ? LONG_DATE.format(new Date(reading.slice(0, 10))) : reading;
  return (
    <ButtonBase
      onClick={() => change([set([setting], choice)])}
      sx={{
        flex: 1,
        display: "block",
        p: 1.25,
        textAlign: "left",
        font: "inherit",
        border: 1,
        borderColor: "divider",
        borderRadius: 1,
        "&:hover, &.Mui-focusVisible": { borderColor: "primary.main", bgcolor: "var(--tint)" },
      }}
    >
      <Typography variant="subtitle2" component="span" color="primary">
        {CHOICE_LABELS[choice]}
      </Typography>
      {samples.map(([value, ...readings]) => (
        <Typography key={value} component="span" sx={{ display: "block", mt: 0.75, lineHeight: 1.3 }}>
          <Typography component="span" variant="caption" color="textSecondary" sx={{ display: "block" }}>
            {value} is
          </Typography>
          {inWords(readings[index])}
        </Typography>
      ))}
    </ButtonBase>
  );
}

/** Both readings, side by side. One answer settles every column that asks the same. */
export function Questions({
  setting,
  questions,
}: {
  setting: Question["setting"];
  questions: readonly Question[];
}): ReactNode {
  // The cards say all that the problem does.
  useProblems(setting);
  const [first] = questions;
  if (!first) return null;
  const title = setting === "dateOrder" ? "Which comes first, the day or the month?" : "Which is the decimal mark?";
  return (
    <Paper component="section" aria-label={title} variant="outlined" sx={{ p: 1.5, borderColor: "warning.main" }}>
      <Typography variant="subtitle2" component="h3">
        {title}
      </Typography>
      <Typography variant="caption" component="p" color="textSecondary">
        Every value of {listed(questions.map(({ column }) => quote(column)))} can be read both ways. Choose one.
      </Typography>
      <Stack direction="row" spacing={1} sx={{ mt: 1 }}>
        {first.choices.map((choice, index) => (
          <Choice key={choice} question={first} index={index} />
        ))}
      </Stack>
    </Paper>
  );
}
