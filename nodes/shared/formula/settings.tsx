// Formula fields that are bound to one setting.
import { Stack, ToggleButton, ToggleButtonGroup, Tooltip, Typography } from "@mui/material";
import { type ReactNode, useState } from "react";
import type { Column } from "../../../schemas/column-types.ts";
import { typedText } from "../../../engine/plan/typed-values.ts";
import { readCondition } from "../conditions/reading.ts";
import { type Condition, writeCondition } from "../conditions/rows.ts";
import type { Vocabulary } from "../conditions/values.ts";
import { type Key, useField, useHost } from "../form/context.tsx";
import { ConditionRows } from "./ConditionRows.tsx";
import { FormulaInput } from "./FormulaInput.tsx";
import type { FormulaVocabulary } from "./vocabulary.ts";

function useVocabulary(columns?: readonly Column[]): Vocabulary {
  const { inputs, environment } = useHost();
  return { columns: columns ?? inputs[0] ?? [], parameters: environment.parameters };
}

interface SettingProps {
  readonly at: Key;
  readonly label: string;
  readonly placeholder?: string;
}

interface FormulaSettingProps extends SettingProps, Pick<FormulaVocabulary, "rowFunctions" | "hasSubject"> {
  /** The input's, unless given. */
  readonly columns?: readonly Column[];
  readonly isShort?: boolean;
}

export function FormulaSetting({
  at,
  label,
  placeholder = "amount > 100 and region = 'North'",
  columns,
  rowFunctions,
  hasSubject,
  isShort,
}: FormulaSettingProps): ReactNode {
  const { setting, value, problems, type } = useField(at);
  return (
    <FormulaInput
      setting={setting}
      label={label}
      placeholder={placeholder}
      value={typedText(value)}
      problems={problems}
      vocabulary={{ ...useVocabulary(columns), rowFunctions, hasSubject }}
      isShort={isShort}
      onChange={(text) => type(text || undefined)}
    />
  );
}

/** One setting in two views: rows to choose from, and the formula that they come to. */
export function ConditionSetting({ at, label, isHeading }: SettingProps & { isHeading?: boolean }): ReactNode {
  const { setting, value, problems, set, type } = useField(at);
  const vocabulary = useVocabulary();
  // Rows stay as they were typed, with their 1,000, for as long as they come to what is saved.
  const [typed, setTyped] = useState<Condition>();
  const written = typed && writeCondition(typed, vocabulary);
  const condition = written?.text === typedText(value) ? written : readCondition(typedText(value), vocabulary);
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
        <Tooltip describeChild title={condition ? "" : "No simple comparisons mean just what this formula does."}>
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
          onChange={(changed, isTyping) => {
            setTyped(changed);
            (isTyping ? type : set)(writeCondition(changed, vocabulary).text || undefined);
          }}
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
