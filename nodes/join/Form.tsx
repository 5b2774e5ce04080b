import JoinLeft from "@mui/icons-material/JoinLeft";
import { Checkbox, FormControlLabel } from "@mui/material";
import type { ReactNode } from "react";
import type { Column } from "../../schemas/column-types.ts";
import { append, set } from "../../engine/document/changes.ts";
import { valueAt } from "../../engine/document/json.ts";
import { withRole } from "../shared/column-roles.ts";
import { MEASURE, NOT_LIST } from "../shared/columns.ts";
import { At, BeforeEachChange, useForm, useHost } from "../shared/form/context.tsx";
import { ChoiceSetting } from "../shared/form/fields.tsx";
import { IgnoreCase } from "../shared/form/IgnoreCase.tsx";
import { SelectInput } from "../shared/form/inputs.tsx";
import { AddButton, Line, ProblemsAt, Section } from "../shared/form/layout.tsx";
import { LineList } from "../shared/form/lists.tsx";
import { PairFields } from "../shared/form/PairFields.tsx";
import { type SetAside, useSetAside } from "../shared/form/useSetAside.tsx";
import type { Pair } from "../shared/key-pairs.ts";
import { likelyPair, type Side } from "../shared/likely-pairs.ts";
import type { FormProps, NodeView } from "../shared/view.ts";
import { Condition } from "./Condition.tsx";
import { Counts } from "./Counts.tsx";
import { Expect } from "./Expect.tsx";
import help from "./help.md?raw";
import { OneToOne } from "./OneToOne.tsx";
import { RECONCILE } from "./reconciling.ts";
import type { JoinSettings, Kind } from "./settings.ts";
import { Swaps } from "./Swaps.tsx";
import { Within } from "./Within.tsx";

const KINDS: Record<Kind, string> = {
  left: "Every left row, with its matches (left)",
  inner: "Only rows that match (inner)",
  right: "Every right row, with its matches (right)",
  full: "Every row of both (full)",
  semi: "Left rows that have a match (semi)",
  anti: "Left rows that have no match (anti)",
  cross: "Every left row with every right row (cross)",
};

interface PartProps extends FormProps<JoinSettings> {
  readonly setAside: SetAside;
}

function Matching({ settings, setAside }: PartProps): ReactNode {
  const { on = [], asOf } = settings;
  const { change } = useForm();
  const { json, inputs, makerOf } = useHost();
  const [left = [], right = []] = inputs;
  const sideOf = (columns: readonly Column[]): Side => ({ columns, title: columns[0] && makerOf?.(columns[0]) });
  const addPair = (): void => change([append(["on"], likelyPair(sideOf(left), sideOf(right), settings))]);
  const firstDate = (columns: readonly Column[], side: keyof Pair): string | undefined =>
    withRole(columns, "date").find(({ name }) => !on.some((pair) => pair[side] === name))?.name;
  function takeNearest(isOn: boolean): void {
    const dates = { left: firstDate(left, "left"), right: firstDate(right, "right") };
    change(setAside({ asOf: valueAt(json, ["asOf"]) }, !isOn, isOn, isOn ? { asOf: dates } : {}));
  }
  return (
    <>
      <Section title="Match on" hint="null matches nothing">
        <LineList at="on" items={on} noun="pair">
          {(pair) => <PairFields pair={pair} suitable={NOT_LIST} noun="column" />}
        </LineList>
        <Line>
          <AddButton onClick={addPair}>Add pair</AddButton>
        </Line>
        <IgnoreCase keys={on.map((pair) => pair.left)} />
      </Section>
      <Condition settings={settings} />
      <Line>
        <FormControlLabel
          label="Take only the nearest row in time (as-of)"
          control={<Checkbox checked={!!asOf} onChange={(_, isOn) => takeNearest(isOn)} />}
        />
        <ProblemsAt path="asOf" />
      </Line>
      {asOf && (
        <At path="asOf">
          <Line>
            <PairFields pair={asOf} suitable={MEASURE} noun="time" />
          </Line>
          <Line>
            <ChoiceSetting
              at="direction"
              label="Right row to take"
              usual="backward"
              options={{
                backward: "The latest at or before the left time",
                forward: "The earliest at or after the left time",
                nearest: "The nearest, before or after",
              }}
            />
          </Line>
          <Within asOf={asOf} />
        </At>
      )}
    </>
  );
}

function Keep({ settings, setAside }: PartProps): ReactNode {
  const { json, change } = useHost();
  const matching = {
    on: valueAt(json, ["on"]),
    condition: valueAt(json, ["condition"]),
    asOf: valueAt(json, ["asOf"]),
  };
  // A file may have pairs under Cross, and they are what another kind needs.
  const isCross = settings.kind === "cross" && !matching.on && !matching.condition && !matching.asOf;
  const choose = (kind: Kind): void => change([set(["kind"], kind), ...setAside(matching, isCross, kind === "cross")]);
  return (
    <Section title="Keep">
      <Line>
        <SelectInput label="Keep" hideLabel value={settings.kind ?? "left"} options={KINDS} onChange={choose} />
      </Line>
      <Swaps settings={{ ...settings, kind: settings.kind ?? "left" }} />
    </Section>
  );
}

function Form({ settings }: FormProps<JoinSettings>): ReactNode {
  const props = { settings, setAside: useSetAside() };
  return (
    <BeforeEachChange changes={settings.kind ? [] : [set(["kind"], "left")]}>
      <Keep {...props} />
      {settings.kind !== "cross" && <Matching {...props} />}
      {settings.kind === "cross" && settings.condition !== undefined && <Condition settings={settings} />}
      <OneToOne settings={settings} />
      <Expect settings={settings} />
      {(settings.kind !== "cross" || settings.oneToOne) && <Counts settings={settings} />}
    </BeforeEachChange>
  );
}

export default { Icon: JoinLeft, help, Form, recipes: [RECONCILE] } satisfies NodeView<JoinSettings>;
