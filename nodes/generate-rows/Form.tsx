import FormatListNumbered from "@mui/icons-material/FormatListNumbered";
import { Box, Button, Typography } from "@mui/material";
import { type ReactNode, useEffect, useEffectEvent } from "react";
import type { Change } from "../../schemas/changes.ts";
import { type Period, PERIODS } from "../../schemas/window.ts";
import { set } from "../../engine/document/changes.ts";
import { useForm, useHost } from "../shared/form/context.tsx";
import { ChoiceSetting, NumberSetting, TextSetting } from "../shared/form/fields.tsx";
import { Line, Section } from "../shared/form/layout.tsx";
import { StarterButton } from "../shared/form/StarterButton.tsx";
import { FormulaSetting } from "../shared/formula/settings.tsx";
import { Namer } from "../shared/suggested-names.ts";
import type { FormProps, NodeView } from "../shared/view.ts";
import type { GenerateRowsSettings } from "./definition.ts";
import help from "./help.md?raw";
import { PERIOD_LABELS } from "./labels.ts";
import { columnActions, recipes, startingPoints, suggestedName } from "./starting-points.ts";

/** Gives the changes by which the column's name follows what is counted, until the user has typed one. */
function useNaming(settings: GenerateRowsSettings): (period: Period | undefined) => Change[] {
  const namer = new Namer(useForm().columns, [settings], suggestedName);
  return (period) => namer.follow(settings, { period });
}

function StartingPoints({ settings }: FormProps<GenerateRowsSettings>): ReactNode {
  const { columns, change } = useForm();
  const naming = useNaming(settings);
  const start = ({ from, to, period }: GenerateRowsSettings): void =>
    change([...naming(period), set(["from"], from), set(["to"], to), set(["period"], period)]);
  return (
    <Section title="Or start from">
      {startingPoints(columns).map((point) => (
        <StarterButton
          key={point.label}
          label={point.label}
          sentence={point.sentence}
          onClick={() => start(point.settings)}
        />
      ))}
    </Section>
  );
}

const BARE_DATE = /^\d{4}-\d\d-\d\d$/;

interface BoundProps extends FormProps<GenerateRowsSettings> {
  readonly at: "from" | "to";
  readonly label: string;
  readonly placeholder: string;
}

function Bound({ settings, at, label, placeholder }: BoundProps): ReactNode {
  const { change } = useForm();
  const naming = useNaming(settings);
  const text = settings[at]?.trim() ?? "";
  const isBareDate = BARE_DATE.test(text);

  function takeAsDate(): void {
    const counting = settings.period ? [] : [set(["period"], "day"), ...naming("day")];
    change([set([at], `date '${text}'`), ...counting]);
  }

  return (
    <Box sx={{ display: "grid", gridTemplateColumns: "44px minmax(0, 1fr)" }}>
      <Typography variant="body2" color="textSecondary" sx={{ lineHeight: "34px" }}>
        {label}
      </Typography>
      <div onBlur={isBareDate ? takeAsDate : undefined}>
        <FormulaSetting at={at} label={label} placeholder={placeholder} isShort />
        {isBareDate && (
          // Tab leaves the field, which does the same, so it goes on to the next one.
          <Button tabIndex={-1} variant="outlined" sx={{ mt: 0.5, py: 0 }} onClick={takeAsDate}>
            Use as a date
          </Button>
        )}
      </div>
    </Box>
  );
}

function Form({ settings }: FormProps<GenerateRowsSettings>): ReactNode {
  const { amend } = useHost();
  const naming = useNaming(settings);
  const { name, from, to, step, period } = settings;
  const isBlank = [from, to, step, period].every((value) => value === undefined);
  const suggestName = useEffectEvent(() => {
    if (isBlank && name === undefined) amend(naming(undefined));
  });
  useEffect(() => suggestName(), []);
  return (
    <>
      <Line>
        <TextSetting at="name" label="New column" />
      </Line>
      <Section title="Range" hint="To is included if a step lands on it">
        <Bound settings={settings} at="from" label="From" placeholder="A column, 1 or 2025-01-01" />
        <Bound settings={settings} at="to" label="To" placeholder="A column, 10 or today()" />
        <Line>
          <NumberSetting at="step" label="Step" placeholder="1" width={90} />
          <ChoiceSetting<string>
            at="period"
            label="Counting in"
            options={{ "": "Whole numbers", ...PERIOD_LABELS }}
            also={(chosen) => naming(PERIODS.find((each) => each === chosen))}
          />
        </Line>
      </Section>
      {isBlank && <StartingPoints settings={settings} />}
    </>
  );
}

export default {
  Icon: FormatListNumbered,
  help,
  Form,
  columnActions,
  recipes,
} satisfies NodeView<GenerateRowsSettings>;
