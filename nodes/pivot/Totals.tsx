import { Checkbox, FormControlLabel } from "@mui/material";
import type { ReactNode } from "react";
import { typedText } from "../../engine/plan/typed-values.ts";
import { useField } from "../shared/form/context.tsx";
import { BaseInput } from "../shared/form/inputs.tsx";
import { HelpText, Line, Section, share } from "../shared/form/layout.tsx";
import type { FormProps } from "../shared/view.ts";
import type { PivotSettings } from "./definition.ts";
import { LABELS } from "./labels.ts";

/** A tick for the total, and then its name. Clearing the name leaves the tick, so that another can be typed. */
function Total({ at, label }: { at: "totalColumn" | "totalRow"; label: string }): ReactNode {
  const { setting, value, problems, set, type } = useField(at);
  const tick = <Checkbox checked={value !== undefined} onChange={(_, isOn) => set(isOn ? "Total" : undefined)} />;
  return (
    <Line>
      <FormControlLabel label={LABELS[at]} control={tick} sx={{ ...share(120), mr: 0 }} />
      {value !== undefined && (
        <BaseInput
          label={label}
          setting={setting}
          value={typedText(value)}
          problems={problems}
          onChange={({ target }) => type(target.value)}
        />
      )}
    </Line>
  );
}

export function Totals({ settings: { totalColumn, newNames } }: FormProps<PivotSettings>): ReactNode {
  return (
    <Section title="Totals" hint="from the original rows">
      <Total at="totalColumn" label="Column name" />
      {totalColumn !== undefined && newNames === "drop" && (
        <HelpText>The total column also counts the values that are left out.</HelpText>
      )}
      <Total at="totalRow" label="Row label" />
    </Section>
  );
}
