import Difference from "@mui/icons-material/DifferenceOutlined";
import SwapVert from "@mui/icons-material/SwapVert";
import { Button } from "@mui/material";
import type { ReactNode } from "react";
import { set } from "../../engine/document/changes.ts";
import { valueAt } from "../../engine/document/json.ts";
import { capitalised } from "../../engine/message-text.ts";
import { namesOf } from "../../engine/plan/column-names.ts";
import { ANY } from "../shared/columns.ts";
import { useHost } from "../shared/form/context.tsx";
import { NumberSetting } from "../shared/form/fields.tsx";
import { IgnoreCase } from "../shared/form/IgnoreCase.tsx";
import { Figures } from "../shared/form/Figures.tsx";
import { Line, Section } from "../shared/form/layout.tsx";
import { ColumnsSetting } from "../shared/form/pickers.tsx";
import { StarterButton } from "../shared/form/StarterButton.tsx";
import type { FormProps, NodeView } from "../shared/view.ts";
import { STATUSES } from "./comparison.ts";
import { type CompareSettings, swapped } from "./definition.ts";
import help from "./help.md?raw";
import { suggestedKey } from "./key-counts.ts";
import { LABELS } from "./labels.ts";

function Counts(): ReactNode {
  const [counts, another] = useHost().probed ?? [];
  // Two rows are what the probe gave before there was a key.
  if (!counts || another) return null;
  return (
    <Section title="Rows" hint="all are counted">
      <Figures
        figures={STATUSES.map((status, index) => ({
          label: capitalised(status),
          value: Number(counts[index]).toLocaleString("en"),
        }))}
      />
    </Section>
  );
}

function Form({ settings: { keys = [] } }: FormProps<CompareSettings>): ReactNode {
  const { inputs, json, probed, change } = useHost();
  const [old = [], fresh = []] = inputs;
  const [oldNames, newNames] = [namesOf(old), namesOf(fresh)];
  const either = [...old, ...fresh.filter(({ name }) => !oldNames.includes(name))];
  const suggested = keys.length ? undefined : suggestedKey([old, fresh], probed);
  return (
    <>
      <Section title="Keys" hint="they tell which row is which">
        <Line>
          <ColumnsSetting
            at="keys"
            label="Keys"
            hideLabel
            placeholder="Choose one or more…"
            columns={old.filter(({ name }) => newNames.includes(name))}
          />
        </Line>
        {suggested !== undefined && (
          <StarterButton
            label={`Column “${suggested}” as the key`}
            sentence="It is different in every row, on both sides"
            onClick={() => change([set(["keys"], [suggested])])}
          />
        )}
        <IgnoreCase keys={keys} />
      </Section>
      {keys.length > 0 && <Counts />}
      <Section title="Other columns" hint="each is compared with its namesake">
        <Line>
          <ColumnsSetting
            at="ignore"
            label={LABELS.ignore}
            placeholder="None"
            columns={either.filter(({ name }) => !keys.includes(name))}
            suitable={ANY}
          />
        </Line>
        <Line>
          <NumberSetting at="tolerance" label="Numbers may differ by up to" placeholder="0" />
        </Line>
      </Section>
      <Line>
        <Button
          startIcon={<SwapVert />}
          onClick={() => change(swapped((valueAt(json, ["inputs"]) ?? []) as readonly (string | null)[]))}
        >
          Swap Old and New
        </Button>
      </Line>
    </>
  );
}

export default { Icon: Difference, help, Form } satisfies NodeView<CompareSettings>;
