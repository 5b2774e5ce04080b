import { Button } from "@mui/material";
import { type ReactNode, useState } from "react";
import { set } from "../../engine/document/changes.ts";
import { useField } from "../shared/form/context.tsx";
import { TickSetting } from "../shared/form/fields.tsx";
import { BaseInput, SelectInput } from "../shared/form/inputs.tsx";
import { Line } from "../shared/form/layout.tsx";
import type { FormProps } from "../shared/view.ts";
import type { SplitSettings } from "./definition.ts";
import { LABELS } from "./labels.ts";
import { USUAL_SEPARATOR } from "./parts.ts";
import { SEPARATORS } from "./suggestions.ts";

const OTHER = "other";

/** The usual one is not saved. */
export const savedSeparator = (text: string): string | undefined => (text === USUAL_SEPARATOR ? undefined : text);

/** The usual separators are chosen by name, since a space or a tab does not show in a field. */
export function SeparatorFields({ settings, offer }: FormProps<SplitSettings> & { offer?: string }): ReactNode {
  const { separator = USUAL_SEPARATOR, isPattern } = settings;
  const field = useField("separator");
  const [wantsOther, setWantsOther] = useState(false);
  const isOther = wantsOther || !!isPattern || !SEPARATORS.has(separator);
  function choose(choice: string): void {
    setWantsOther(choice === OTHER);
    if (choice !== OTHER) field.set(savedSeparator(choice), [set(["isPattern"], undefined)]);
  }
  return (
    <>
      <Line>
        <SelectInput
          label="Separator"
          setting={isOther ? undefined : field.setting}
          problems={isOther ? [] : field.problems}
          value={isOther ? OTHER : separator}
          options={{ ...Object.fromEntries(SEPARATORS), [OTHER]: "Other…" }}
          onChange={choose}
        />
        {isOther && (
          <BaseInput
            label={isPattern ? "Pattern" : "Text"}
            setting={field.setting}
            value={separator}
            problems={field.problems}
            onFocus={() => setWantsOther(true)}
            onChange={({ target }) => field.type(target.value)}
          />
        )}
      </Line>
      {isOther && (
        <Line>
          <TickSetting at="isPattern" label={LABELS.isPattern} />
        </Line>
      )}
      {offer !== undefined && (
        <Line>
          <Button onClick={() => choose(offer)}>Use what the values have: {SEPARATORS.get(offer)}</Button>
        </Line>
      )}
    </>
  );
}
