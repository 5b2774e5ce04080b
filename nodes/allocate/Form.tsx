import MoveDown from "@mui/icons-material/MoveDown";
import SwapVert from "@mui/icons-material/SwapVert";
import { Button } from "@mui/material";
import type { ReactNode } from "react";
import { append, set } from "../../engine/document/changes.ts";
import { valueAt } from "../../engine/document/json.ts";
import { capitalised } from "../../engine/message-text.ts";
import { AMOUNT, NOT_LIST } from "../shared/columns.ts";
import { At, HostContext, useHost } from "../shared/form/context.tsx";
import { TextSetting } from "../shared/form/fields.tsx";
import { IgnoreCase } from "../shared/form/IgnoreCase.tsx";
import { InputTotals } from "../shared/form/InputTotals.tsx";
import { AddButton, Line, Section } from "../shared/form/layout.tsx";
import { LineList } from "../shared/form/lists.tsx";
import { PairFields } from "../shared/form/PairFields.tsx";
import { ColumnSetting } from "../shared/form/pickers.tsx";
import { SortKeys } from "../shared/form/SortKeys.tsx";
import { StarterButton } from "../shared/form/StarterButton.tsx";
import { likelyPair, type Side as Input } from "../shared/likely-pairs.ts";
import type { FormProps, NodeView } from "../shared/view.ts";
import { swapped } from "./definition.ts";
import help from "./help.md?raw";
import { orderInWords } from "./order-words.ts";
import {
  type AllocateSettings,
  type BySide,
  bySide,
  type Side,
  SIDES,
  type SideSettings,
  USUAL_NAME,
} from "./settings.ts";
import { inTimeOrder, matchable, suggestedSettings } from "./suggestions.ts";
import { Totals } from "./Totals.tsx";

function useInputs(): BySide<Input> {
  const { inputs, makerOf } = useHost();
  return bySide((_, port) => {
    const columns = inputs[port] ?? [];
    return { columns, title: columns[0] && makerOf?.(columns[0]) };
  });
}

function Starters(): ReactNode {
  const { change } = useHost();
  const inputs = useInputs();
  const suggested = suggestedSettings(inputs);
  if (!suggested) return null;
  const { on, demand, supply } = suggested;
  const starter = (label: string, from: SideSettings | undefined): ReactNode => (
    <StarterButton
      label={label}
      sentence={`Take ${demand?.quantity} from ${from?.quantity}${on ? ` for each ${on[0]?.left}` : ""}, ${orderInWords(from?.sortBy, inputs.supply.columns)}`}
      onClick={() => change([set(["on"], on), set(["demand"], demand), set(["supply"], from)])}
    />
  );
  return (
    <Section title="Start from">
      {starter("First in, first out", supply)}
      {supply?.sortBy &&
        starter("Last in, first out", { ...supply, sortBy: inTimeOrder(inputs.supply.columns, "desc") })}
    </Section>
  );
}

const WORDS = {
  demand: { quantity: "Quantity needed", verb: "served" },
  supply: { quantity: "Quantity available", verb: "used" },
};

function Queue({ side, settings }: { side: Side; settings: SideSettings | undefined }): ReactNode {
  const host = useHost();
  const { columns } = useInputs()[side];
  return (
    <Section title={capitalised(side)} hint={`${WORDS[side].verb} ${orderInWords(settings?.sortBy, columns)}`}>
      {/* The fields offer the first input's columns. */}
      <HostContext value={{ ...host, inputs: [columns] }}>
        <At path={side}>
          <Line>
            <ColumnSetting at="quantity" label={WORDS[side].quantity} suitable={AMOUNT} />
          </Line>
          <SortKeys keys={settings?.sortBy} whenEmpty="Sort by…" />
        </At>
      </HostContext>
    </Section>
  );
}

function Form({ settings }: FormProps<AllocateSettings>): ReactNode {
  const { json, output, change } = useHost();
  const { demand, supply } = useInputs();
  const { on = [] } = settings;
  const addPair = (): void => change([append(["on"], likelyPair(matchable(demand), matchable(supply), { on }))]);
  const swap = (): void => change(swapped(settings, (valueAt(json, ["inputs"]) ?? []) as readonly (string | null)[]));
  return (
    <>
      {!settings.on && !settings.demand && !settings.supply && <Starters />}
      <Section
        title="Match on"
        hint={on.length ? "null matches nothing" : "any supply serves any demand"}
        action={<AddButton onClick={addPair}>Add pair</AddButton>}
      >
        <LineList at="on" items={on} noun="pair">
          {(pair) => <PairFields pair={pair} suitable={NOT_LIST} noun="column" sides={["Demand", "Supply"]} />}
        </LineList>
        <IgnoreCase keys={on.map((pair) => pair.left)} />
      </Section>
      {SIDES.map((side) => (
        <Queue key={side} side={side} settings={settings[side]} />
      ))}
      <Totals />
      <Line>
        <TextSetting at="name" label="Name of the amount" placeholder={output?.at(-1)?.name ?? USUAL_NAME} />
        <Button startIcon={<SwapVert />} onClick={swap}>
          Swap inputs
        </Button>
      </Line>
      <InputTotals />
    </>
  );
}

export default { Icon: MoveDown, help, Form } satisfies NodeView<AllocateSettings>;
