import { Checkbox, FormControlLabel } from "@mui/material";
import type { ReactNode } from "react";
import { set } from "../../engine/document/changes.ts";
import { useHost } from "../shared/form/context.tsx";
import { HelpText, Line } from "../shared/form/layout.tsx";
import { useRestOfRecipe } from "../shared/form/useRestOfRecipe.tsx";
import type { FormProps } from "../shared/view.ts";
import labels from "./labels.ts";
import { completed } from "./reconciling.ts";
import type { JoinSettings } from "./settings.ts";

function ruleOf({ asOf, on = [], condition }: JoinSettings): string {
  if (asOf) return "The closest pairs are taken first. Of equally close ones, the earlier rows in each input win.";
  if (condition?.trim()) return "Each left row in turn takes the first right row that matches and is still free.";
  return `${on.length ? "Among rows that match, the" : "The"} first left row takes the first right row, the second the second, and so on.`;
}

export function OneToOne({ settings }: FormProps<JoinSettings>): ReactNode {
  const { inputs, change } = useHost();
  const lacksRight = [...(settings.on ?? []), settings.asOf].every((pair) => !pair?.right);
  useRestOfRecipe(!!settings.oneToOne && lacksRight, () => completed(settings, inputs));
  return (
    <>
      <Line>
        <FormControlLabel
          label={labels.settings.oneToOne}
          control={
            <Checkbox
              checked={!!settings.oneToOne}
              onChange={(_, isOn) => change([set(["oneToOne"], isOn || undefined)])}
            />
          }
        />
      </Line>
      {settings.oneToOne && <HelpText>{ruleOf(settings)}</HelpText>}
    </>
  );
}
