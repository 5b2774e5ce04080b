import FilterList from "@mui/icons-material/FilterList";
import type { ReactNode } from "react";
import type { Change } from "../../schemas/changes.ts";
import type { DataType } from "../../schemas/column-types.ts";
import { type Period, PERIODS } from "../../schemas/window.ts";
import { set } from "../../engine/document/changes.ts";
import { isTimeOfDay, secondsIn } from "../../engine/plan/calendar.ts";
import { isDuration, isNumeric } from "../../engine/plan/type-rules.ts";
import { MEASURE } from "../shared/columns.ts";
import { useField, useForm } from "../shared/form/context.tsx";
import { ChoiceSetting } from "../shared/form/fields.tsx";
import { IgnoreCase } from "../shared/form/IgnoreCase.tsx";
import { NumberInput, optionsOf, SelectInput } from "../shared/form/inputs.tsx";
import { InputTotals } from "../shared/form/InputTotals.tsx";
import { Line, Section } from "../shared/form/layout.tsx";
import { ColumnSetting } from "../shared/form/pickers.tsx";
import type { FormProps, NodeView } from "../shared/view.ts";
import { PartitionSection } from "../shared/windows/WindowingForm.tsx";
import { Bars } from "./Bars.tsx";
import help from "./help.md?raw";
import { LABELS } from "./labels.ts";
import type { FunnelSettings, WithinSettings } from "./settings.ts";
import { recipes } from "./starting-points.ts";
import { Steps } from "./Steps.tsx";

/** Numbers have none. */
const usualUnit = (type: DataType | undefined): Period | undefined =>
  type && isNumeric(type) ? undefined : type && isDuration(type) ? "minute" : "day";

function Within({ within, type }: { within?: WithinSettings; type?: DataType }): ReactNode {
  const { setting, problems, type: typeIn } = useField("within", true);
  const { change } = useForm();
  const usual = usualUnit(type);
  const unit = usual && (within?.unit ?? usual);
  const suits = (period: Period): boolean =>
    period === unit || (secondsIn(period) !== undefined && !(type?.kind === "date" && isTimeOfDay(period)));
  return (
    <Line>
      <NumberInput
        setting={setting}
        label={LABELS.within}
        placeholder="None"
        value={within?.amount}
        problems={problems}
        onChange={(amount) => typeIn(amount === undefined ? undefined : { amount, ...(unit && { unit }) })}
      />
      {unit && (
        <SelectInput<Period>
          label="Counted in"
          value={within && !within.unit ? "" : unit}
          options={optionsOf(PERIODS.filter(suits), (period) => `${period}s`)}
          onChange={(chosen) =>
            change([set(["within", "amount"], within?.amount ?? 1), set(["within", "unit"], chosen)])
          }
        />
      )}
    </Line>
  );
}

function Form({ settings }: FormProps<FunnelSettings>): ReactNode {
  const { columns } = useForm();
  const { partitionBy, time, within } = settings;
  const typeOf = (name: string | undefined): DataType | undefined => columns.find((each) => each.name === name)?.type;

  /** The time limit gains or loses its unit. */
  function fitTo(chosen: string | undefined): Change[] {
    const usual = usualUnit(typeOf(chosen));
    return within && !usual !== !within.unit ? [set(["within", "unit"], usual)] : [];
  }

  return (
    <>
      <PartitionSection hint="one row for each user, order…" />
      <IgnoreCase keys={partitionBy} />
      <Section title="Attempts" hint="each is timed from its first step">
        <Line>
          <ColumnSetting at="time" label="Time column" suitable={MEASURE} also={fitTo} />
          <ChoiceSetting
            at="attempt"
            label="Attempt to show"
            usual="furthest"
            options={{ furthest: "The furthest", first: "The first" }}
          />
        </Line>
        <Within within={within} type={typeOf(time)} />
        <InputTotals />
      </Section>
      <Bars settings={settings} />
      <Steps settings={settings} />
    </>
  );
}

export default { Icon: FilterList, help, recipes, Form } satisfies NodeView<FunnelSettings>;
