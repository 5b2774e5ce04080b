import FindReplace from "@mui/icons-material/FindReplace";
import type { ReactNode } from "react";
import type { Change } from "../../schemas/changes.ts";
import { set } from "../../engine/document/changes.ts";
import { valueAt } from "../../engine/document/json.ts";
import { TYPE_TRAITS } from "../../engine/plan/type-traits.ts";
import { roleOf } from "../shared/column-roles.ts";
import { MEASURE, NOT_LIST } from "../shared/columns.ts";
import { useForm, useHost } from "../shared/form/context.tsx";
import { TextSetting } from "../shared/form/fields.tsx";
import { SelectInput } from "../shared/form/inputs.tsx";
import { Line, Section } from "../shared/form/layout.tsx";
import { ColumnSetting } from "../shared/form/pickers.tsx";
import { useSetAside } from "../shared/form/useSetAside.tsx";
import type { FormProps, NodeView } from "../shared/view.ts";
import { BandTable } from "./BandTable.tsx";
import help from "./help.md?raw";
import { LABELS } from "./labels.ts";
import { bandName, columnActions, recipes } from "./recipes.ts";
import type { RecodeSettings } from "./settings.ts";
import { ValueTable } from "./ValueTable.tsx";

type Way = keyof typeof LABELS;

function Form({ settings }: FormProps<RecodeSettings>): ReactNode {
  const { columns, change } = useForm();
  const { json } = useHost();
  const setAside = useSetAside();
  const column = columns.find(({ name }) => name === settings.column);
  const way: Way = settings.bands ? "bands" : "map";
  const saved = Object.fromEntries(["map", "bands", "otherwise"].map((key) => [key, valueAt(json, [key])]));
  const isNameSuggested = settings.name === (settings.bands && bandName(settings.column ?? "", columns));

  /** Bands go in a new column, since the amounts are usually still wanted. */
  const naming = (name: string | undefined, next: Way): Change[] =>
    isNameSuggested ? [set(["name"], name && next === "bands" ? bandName(name, columns) : undefined)] : [];

  function following(name: string | undefined): Change[] {
    const chosen = columns.find((each) => each.name === name);
    if (!chosen) return [];
    const isNew = !settings.map && !settings.bands;
    const wantsBands = isNew ? ["measure", "date"].includes(roleOf(chosen)) : way === "bands";
    const next = wantsBands && MEASURE.accepts(chosen.type) ? "bands" : "map";
    if (isNew || next !== way) return [...setAside(saved, way, next, { [next]: [] }), ...naming(name, next)];
    const [before, after] = [column ?? chosen, chosen].map(({ type }) => TYPE_TRAITS[type.kind].family);
    // Bands of dates mean nothing to numbers.
    const fresh = way === "bands" && before !== after ? setAside(saved, before, after, { bands: [] }) : [];
    return [...fresh, ...naming(name, next)];
  }

  return (
    <>
      <Line>
        <ColumnSetting at="column" label="Column" suitable={NOT_LIST} also={following} />
        {column && (way === "bands" || MEASURE.accepts(column.type)) && (
          <SelectInput<Way>
            label="Recode by"
            width={104}
            value={way}
            options={LABELS}
            onChange={(next) => change([...setAside(saved, way, next, { [next]: [] }), ...naming(column.name, next)])}
          />
        )}
      </Line>
      <Line>
        <TextSetting at="name" label="New column" placeholder="None: replace in place" />
        {way === "map" && (
          <TextSetting
            at="otherwise"
            label="Values not mapped"
            placeholder={settings.otherwise === null ? "Become null" : "Stay as they are"}
          />
        )}
      </Line>
      {column && way === "map" && NOT_LIST.accepts(column.type) && (
        <Section title={LABELS.map} hint="type new ones, or paste two columns">
          <ValueTable key={column.name} settings={settings} column={column} />
        </Section>
      )}
      {column && way === "bands" && MEASURE.accepts(column.type) && (
        <Section title={LABELS.bands} hint="null stays null">
          <BandTable key={column.name} settings={settings} column={column} />
        </Section>
      )}
    </>
  );
}

export default { Icon: FindReplace, help, columnActions, recipes, Form } satisfies NodeView<RecodeSettings>;
