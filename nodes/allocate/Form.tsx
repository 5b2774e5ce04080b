import MoveDown from "@mui/icons-material/MoveDown";
import SwapVert from "@mui/icons-material/SwapVert";
import { Button } from "@mui/material";
import type { ReactNode } from "react";
import type { Change } from "../../schemas/changes.ts";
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
import { useRestOfRecipe } from "../shared/form/useRestOfRecipe.tsx";
import { likelyPair, type Side as Input } from "../shared/likely-pairs.ts";
import type { FormProps, NodeView, Recipe } from "../shared/view.ts";
import { describeTaking, swapped } from "./definition.ts";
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
import { matchable, suggestedSettings, suggestedSide } from "./suggestions.ts";
import { Totals } from "./Totals.tsx";

function useInputs(): BySide<Input> {
  const { inputs, makerOf } = useHost();
  return bySide((_, port) => {
    const columns = inputs[port] ?? [];
    return { columns, title: columns[0] && makerOf?.(columns[0]) };
  });
}

const METHODS = [
  ["First in, first out", "asc"],
  ["Last in, first out", "desc"],
] as const;

const filling = (settings: AllocateSettings, suggested: AllocateSettings = {}): Change[] =>
  (["on", ...SIDES] as const).flatMap((key) => (suggested[key] && !settings[key] ? set([key], suggested[key]) : []));

/** They fill in only what is not yet set. */
function Starters({ settings }: FormProps<AllocateSettings>): ReactNode {
  const { change } = useHost();
  const inputs = useInputs();
  const starters = METHODS.flatMap(([label, direction]) => {
    const suggested = suggestedSettings(inputs, direction);
    if (!suggested || (direction === "desc" && !suggested.supply?.sortBy)) return [];
    const { on = suggested.on, demand = suggested.demand } = settings;
    const order = orderInWords(suggested.supply?.sortBy, inputs.supply.columns);
    return (
      <StarterButton
        key={label}
        label={label}
        sentence={`${describeTaking({ on, demand, supply: suggested.supply })}, ${order}`}
        onClick={() => change(filling(settings, suggested))}
      />
    );
  });
  return starters.length > 0 && <Section title="Start from">{starters}</Section>;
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
  useRestOfRecipe(!!settings.demand && !settings.supply, () =>
    filling(settings, suggestedSettings({ demand, supply }, "asc")),
  );
  const addPair = (): void => change([append(["on"], likelyPair(matchable(demand), matchable(supply), { on }))]);
  const swap = (): void => change(swapped(settings, (valueAt(json, ["inputs"]) ?? []) as readonly (string | null)[]));
  return (
    <>
      {settings.supply ? <Totals /> : <Starters settings={settings} />}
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

const fromDemand: Recipe["settings"] = ({ columns }) => ({ demand: suggestedSide(columns) });

const recipes: Recipe[] = [
  {
    label: "Cost of sales, first in, first out",
    summary: "Take each sale from the oldest lots in stock",
    keywords: ["cost of goods sold", "cogs", "cost basis", "capital gains", "stock valuation", "closing stock"],
    settings: fromDemand,
  },
  {
    label: "Apply payments to invoices",
    summary: "Settle the oldest invoices first, and see what is still owed",
    keywords: ["cash application", "settle", "open items", "outstanding", "overpaid"],
    settings: fromDemand,
  },
];

export default { Icon: MoveDown, help, Form, recipes } satisfies NodeView<AllocateSettings>;
