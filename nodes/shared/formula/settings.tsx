// Formula fields that are bound to one setting.
import { Stack, ToggleButton, ToggleButtonGroup, Tooltip, Typography } from "@mui/material";
import { type ReactNode, useState } from "react";
import type { Column } from "../../../schemas/column-types.ts";
import { typedText } from "../../../engine/plan/typed-values.ts";
import { readCondition, type Vocabulary, writeCondition } from "../conditions.ts";
import { type Key, useField, useHost } from "../form/context.tsx";
import { ConditionRows } from "./ConditionRows.tsx";
import { FormulaInput } from "./FormulaInput.tsx";

function useVocabulary(columns?: readonly Column[]): Vocabulary {
  const { inputs, environment } = useHost();
  return { columns: columns ?? inputs[0] ?? [], parameters: [...environment.parameters.keys()] };
}

interface SettingProps {
  readonly at: Key;
  readonly label: string;
  readonly placeholder?: string;
}

export function FormulaSetting({
  at,
  label,
  placeholder = "amount > 100 and region = 'North'",
  columns,
}: SettingProps & { columns?: readonly Column[] }): ReactNode {
  const { setting, value, problems, type } = useField(at);
  return (
    <FormulaInput
      setting={setting}
      label={label}
      placeholder={placeholder}
      value={typedText(value)}
      problems={problems}
      vocabulary={useVocabulary(columns)}
      onChange={(text) => type(text || undefined)}
    />
  );
}

/** One setting in two views: rows to choose from, and the formula that they come to. */
export function ConditionSetting({ at, label, isHeading }: SettingProps & { isHeading?: boolean }): ReactNode {
  const { setting, value, problems, set, type } = useField(at);
  const vocabulary = useVocabulary();
  const condition = readCondition(typedText(value), vocabulary);
  const [wantsFormula, setWantsFormula] = useState(false);
  const isBuilding = condition && !wantsFormula;
  const look = { py: 0, px: 1, fontSize: 12 };
  return (
    <Stack role="group" aria-label={label} spacing={1}>
      <Stack direction="row" sx={{ alignItems: "center", justifyContent: "space-between" }}>
        <Typography
          {...(isHeading ? { variant: "subtitle2", component: "h3" } : { variant: "caption", color: "textSecondary" })}
        >
          {label}
        </Typography>
        <Tooltip describeChild title={condition ? "" : "This formula says more than simple comparisons can."}>
          <ToggleButtonGroup exclusive color="primary" aria-label="View" value={isBuilding ? "build" : "formula"}>
            <ToggleButton value="build" disabled={!condition} onClick={() => setWantsFormula(false)} sx={look}>
              Build
            </ToggleButton>
            <ToggleButton value="formula" onClick={() => setWantsFormula(true)} sx={look}>
              Formula
            </ToggleButton>
          </ToggleButtonGroup>
        </Tooltip>
      </Stack>
      {isBuilding ? (
        <ConditionRows
          setting={setting}
          condition={condition}
          problems={problems}
          vocabulary={vocabulary}
          onChange={(changed, isTyping) => (isTyping ? type : set)(writeCondition(changed, vocabulary) || undefined)}
        />
      ) : (
        // The field must not turn into rows under the user's hands, when what is typed so far happens to fit them.
        <div onFocus={() => setWantsFormula(true)}>
          <FormulaSetting at={at} label={label} />
        </div>
      )}
    </Stack>
  );
}
