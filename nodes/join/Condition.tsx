import { Alert, Stack } from "@mui/material";
import { skipToken } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { set } from "../../engine/document/changes.ts";
import { type FormHost, HostContext, useHost } from "../shared/form/context.tsx";
import { AddButton, HelpText, Line } from "../shared/form/layout.tsx";
import { StarterButton } from "../shared/form/StarterButton.tsx";
import { ConditionSetting } from "../shared/formula/settings.tsx";
import type { FormProps } from "../shared/view.ts";
import { useCounts } from "./Counts.tsx";
import { addedColumns } from "./joined-names.ts";
import { likelyRange, likelySpelling } from "./likely-conditions.ts";
import type { JoinSettings } from "./settings.ts";

/** The host as a condition sees it: one input, with the columns of an inner join. */
function useJoinedHost(settings: JoinSettings): FormHost {
  const host = useHost();
  const [left = []] = host.inputs;
  const added = addedColumns(settings, host.inputs);
  return {
    ...host,
    inputs: [[...left, ...added.keys()]],
    makerOf: (column) => host.makerOf?.(added.get(column) ?? column),
    // Only the first input's values can be listed.
    valuesQuery: (column, search) =>
      left.some(({ name }) => name === column)
        ? host.valuesQuery(column, search)
        : { queryKey: ["no values"], queryFn: skipToken },
  };
}

export function Condition({ settings }: FormProps<JoinSettings>): ReactNode {
  const { inputs, change } = useHost();
  const joined = useJoinedHost(settings);
  const { never, used } = useCounts();
  const [isOpen, setOpen] = useState(false);
  // Clearing the condition to write another must not take its field away.
  if (settings.condition !== undefined && !isOpen) setOpen(true);
  if (!isOpen && settings.condition === undefined)
    return (
      <Line>
        <AddButton onClick={() => setOpen(true)}>Add a range or other condition</AddButton>
      </Line>
    );
  const starters = [
    ["A range or band", likelyRange(settings, inputs)],
    ["Near-equal names", likelySpelling(settings, inputs)],
  ] as const;
  return (
    <Stack spacing={1}>
      {!!settings.condition && !!never && used === 0 && (
        <Alert severity="warning" sx={{ py: 0 }}>
          No row matches. Check that the{" "}
          {settings.on?.length ? "pairs and the condition compare" : "condition compares"} the columns that you mean.
        </Alert>
      )}
      <HostContext value={joined}>
        <ConditionSetting at="condition" label="Match only where" isHeading />
      </HostContext>
      {!settings.condition && starters.some(([, condition]) => condition) && <HelpText>Or start from</HelpText>}
      {!settings.condition &&
        starters.map(
          ([label, condition]) =>
            condition && (
              <StarterButton
                key={label}
                label={label}
                sentence={condition}
                onClick={() => change([set(["condition"], condition)])}
              />
            ),
        )}
    </Stack>
  );
}
