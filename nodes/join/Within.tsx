import type { ReactNode } from "react";
import { type Period, PERIODS } from "../../schemas/window.ts";
import { isTimeOfDay, secondsIn } from "../../engine/plan/calendar.ts";
import { commonType, isDuration, isNumeric } from "../../engine/plan/type-rules.ts";
import { useField, useHost } from "../shared/form/context.tsx";
import { NumberInput, optionsOf, SelectInput } from "../shared/form/inputs.tsx";
import { Line } from "../shared/form/layout.tsx";
import labels from "./labels.ts";
import type { AsOfSettings } from "./settings.ts";

/** A bare number between numbers, and an amount with its unit between times. */
export function Within({ asOf: { left, right, within } }: { asOf: AsOfSettings }): ReactNode {
  const { inputs } = useHost();
  const { setting, problems, set, type: typeIn } = useField("within", true);
  const [own, other] = [left, right].map((name, side) => inputs[side]?.find((each) => each.name === name)?.type);
  const type = (own && other && commonType(own, other)) ?? own ?? other;
  const saved = typeof within === "object" ? within : { amount: within };
  const hasUnit = type ? !isNumeric(type) : typeof within === "object";
  const unit = saved.unit ?? (!type || type.kind === "date" ? "day" : "minute");
  const suits = (period: Period): boolean =>
    type?.kind === "date" ? !isTimeOfDay(period) : !type || !isDuration(type) || secondsIn(period) !== undefined;
  return (
    <Line>
      <NumberInput
        setting={setting}
        label={labels.settings.within}
        placeholder="Any distance"
        value={saved.amount}
        problems={problems}
        onChange={(amount) => typeIn(hasUnit && amount !== undefined ? { amount, unit } : amount)}
      />
      {hasUnit && (
        <SelectInput<Period>
          label={labels.settings.unit}
          value={unit}
          options={optionsOf(
            PERIODS.filter((period) => period === unit || suits(period)),
            (period) => `${period}s`,
          )}
          onChange={(chosen) => set({ amount: saved.amount ?? 1, unit: chosen })}
        />
      )}
    </Line>
  );
}
