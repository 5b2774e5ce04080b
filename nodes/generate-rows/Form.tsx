import FormatListNumbered from "@mui/icons-material/FormatListNumbered";
import { Box, Typography } from "@mui/material";
import type { ReactNode } from "react";
import { set } from "../../engine/document/changes.ts";
import { useForm } from "../shared/form/context.tsx";
import { ChoiceSetting, NumberSetting, TextSetting } from "../shared/form/fields.tsx";
import { Line, Section } from "../shared/form/layout.tsx";
import { StarterButton } from "../shared/form/StarterButton.tsx";
import { FormulaSetting } from "../shared/formula/settings.tsx";
import type { FormProps, NodeView } from "../shared/view.ts";
import type { GenerateRowsSettings } from "./definition.ts";
import help from "./help.md?raw";
import { PERIOD_LABELS } from "./labels.ts";
import { columnActions, recipes, startingPoints } from "./starting-points.ts";

function StartingPoints(): ReactNode {
  const { columns, change } = useForm();
  return (
    <Section title="Or start from">
      {startingPoints(columns).map(({ label, sentence, settings }) => (
        <StarterButton
          key={label}
          label={label}
          sentence={sentence}
          onClick={() => change(Object.entries(settings).map(([key, value]) => set([key], value)))}
        />
      ))}
    </Section>
  );
}

function Bound({ at, label, placeholder }: { at: string; label: string; placeholder: string }): ReactNode {
  return (
    <Box sx={{ display: "grid", gridTemplateColumns: "44px minmax(0, 1fr)" }}>
      <Typography variant="body2" color="textSecondary" sx={{ lineHeight: "34px" }}>
        {label}
      </Typography>
      <FormulaSetting at={at} label={label} placeholder={placeholder} isShort />
    </Box>
  );
}

function Form({ settings }: FormProps<GenerateRowsSettings>): ReactNode {
  const { period } = settings;
  const isBlank = Object.values(settings).every((value) => value === undefined);
  return (
    <>
      <Line>
        <TextSetting at="name" label="New column" />
      </Line>
      <Section title="Range" hint="both ends are included">
        <Bound at="from" label="From" placeholder={period ? "date '2025-01-01'" : "A column, or a number such as 1"} />
        <Bound at="to" label="To" placeholder={period ? "today()" : "A column, or a formula"} />
        <Line>
          <NumberSetting at="step" label="Step" placeholder="1" width={90} />
          <ChoiceSetting at="period" label="Counting in" options={{ "": "Whole numbers", ...PERIOD_LABELS }} />
        </Line>
      </Section>
      {isBlank && <StartingPoints />}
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
