import { Chip, Stack } from "@mui/material";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { Column } from "../../schemas/column-types.ts";
import type { JsonObject } from "../../schemas/json.ts";
import { append, set } from "../../engine/document/changes.ts";
import { counted } from "../../engine/message-text.ts";
import { freeName } from "../../engine/plan/column-names.ts";
import { present } from "../../engine/validation/report.ts";
import type { TypeConstraint } from "../shared/columns.ts";
import { newRow, writeRow } from "../shared/conditions/rows.ts";
import { useForm, useHost } from "../shared/form/context.tsx";
import { TextSetting } from "../shared/form/fields.tsx";
import { AddButton, Line, Section } from "../shared/form/layout.tsx";
import { CardList } from "../shared/form/lists.tsx";
import { ColumnInput } from "../shared/form/pickers.tsx";
import { StarterButton } from "../shared/form/StarterButton.tsx";
import { ConditionSetting } from "../shared/formula/settings.tsx";
import type { FunnelSettings } from "./settings.ts";
import { commonestFirst, conditionFor, likelyEvent, likelyOrder, stepsFor } from "./starting-points.ts";

const MOST_STARTED = 6;
const MOST_OFFERED = 12;
const EVENTS: TypeConstraint = { accepts: ({ kind }) => kind === "text" || kind === "integer", need: "names or codes" };

const takenNames = ({ partitionBy = [], steps = [] }: FunnelSettings): string[] => [
  ...partitionBy,
  ...present(steps.map(({ name }) => name)),
];

/** The first steps of an empty form bring its partition and time with them. */
function useAddSteps(settings: FunnelSettings): (steps: readonly JsonObject[]) => void {
  const { columns, change } = useForm();
  const { suggestedWindow } = useHost();
  return (steps) => {
    const isBlank = settings.time === undefined && !settings.steps?.length;
    const likely = isBlank ? Object.entries(likelyOrder(columns, suggestedWindow?.().windowing)) : [];
    change([
      ...likely.flatMap(([key, value]) => (value === undefined || key in settings ? [] : set([key], value))),
      ...steps.map((step) => append(["steps"], step)),
    ]);
  };
}

/** The column's values that are no step yet. */
function Offers({ column, settings }: { column: Column; settings: FunnelSettings }): ReactNode {
  const { columns } = useForm();
  const addSteps = useAddSteps(settings);
  const { values = [], hasMore } = useQuery(useHost().valuesQuery(column.name, "")).data ?? {};
  const used = (settings.steps ?? []).map(({ condition }) => condition);
  const offered = commonestFirst(values).filter(({ value }) => !used.includes(conditionFor(value, column, columns)));
  const started = offered.slice(0, MOST_STARTED).map(({ value }) => value);
  const add = (chosen: readonly string[]): void => addSteps(stepsFor(chosen, column, columns, takenNames(settings)));
  if (offered.length === 0) return null;
  return (
    <>
      {used.length === 0 && started.length > 1 && !hasMore && (
        <StarterButton label="The commonest first" sentence={started.join(" → ")} onClick={() => add(started)} />
      )}
      <Stack role="group" aria-label={`Values of ${column.name}`} direction="row" sx={{ flexWrap: "wrap", gap: 0.5 }}>
        {offered.slice(0, MOST_OFFERED).map(({ value, count }) => (
          <Chip
            key={value}
            size="small"
            variant="outlined"
            label={`+ ${value}`}
            aria-label={`Add ${value} as a step`}
            title={counted(count, "row")}
            onClick={() => add([value])}
          />
        ))}
      </Stack>
    </>
  );
}

export function Steps({ settings }: { settings: FunnelSettings }): ReactNode {
  const { columns } = useForm();
  const addSteps = useAddSteps(settings);
  const { steps = [], partitionBy } = settings;
  const [chosen, setChosen] = useState<string>();
  const event = columns.find(({ name }) => name === chosen) ?? likelyEvent(columns, partitionBy);
  const newStep = {
    name: freeName(`step_${steps.length + 1}`, takenNames(settings)),
    ...(event && { condition: writeRow(newRow(event), { columns, parameters: new Map() }) }),
  };
  return (
    <Section title="Steps" hint="in order; each takes a row of its own">
      <CardList at="steps" items={steps} noun="step">
        {(_, index) => (
          <>
            <Line>
              <TextSetting at="name" label={`Step ${index + 1}`} placeholder="Its column's name" />
            </Line>
            <ConditionSetting at="condition" label="A row where" />
          </>
        )}
      </CardList>
      <Line>
        <ColumnInput label="Steps from the values of" suitable={EVENTS} value={event?.name} onChange={setChosen} />
      </Line>
      {event && <Offers column={event} settings={settings} />}
      <Line>
        <AddButton onClick={() => addSteps([newStep])}>Add a step</AddButton>
      </Line>
    </Section>
  );
}
