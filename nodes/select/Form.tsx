import ViewColumn from "@mui/icons-material/ViewColumnOutlined";
import { Box, Button } from "@mui/material";
import type { ReactNode } from "react";
import { append, set } from "../../engine/document/changes.ts";
import { namesOf } from "../../engine/plan/column-names.ts";
import { ANY } from "../shared/columns.ts";
import { useForm, useHost } from "../shared/form/context.tsx";
import { ChoiceSetting, NumberSetting, TextSetting, TickSetting } from "../shared/form/fields.tsx";
import { Line, Section } from "../shared/form/layout.tsx";
import { LineList } from "../shared/form/lists.tsx";
import { ColumnInput, ColumnSetting, ColumnsSetting } from "../shared/form/pickers.tsx";
import { TYPE_OPTIONS } from "../shared/form/TypeIcon.tsx";
import { useSetAside } from "../shared/form/useSetAside.tsx";
import type { FormProps, NodeView } from "../shared/view.ts";
import { keepsOthers, type SelectSettings } from "./definition.ts";
import help from "./help.md?raw";

const TYPE_WIDTH = 112;

/** Room for names of about 25 letters: a column takes two lines, unless the form is wide. */
const ROOMY = {
  display: "flex",
  flexWrap: "wrap",
  width: "100%",
  columnGap: 1,
  rowGap: 1.25,
  pb: 0.5,
  "&& > :nth-of-type(1)": { minWidth: "min(100%, 240px)" },
  "&& [data-setting$='.name']": { minWidth: 170 },
};

function Form({ settings }: FormProps<SelectSettings>): ReactNode {
  const { columns, change } = useForm();
  const host = useHost();
  const setAside = useSetAside();
  const { columns: picks = [], drop = [] } = settings;
  const rest = columns.filter(({ name }) => !picks.some(({ column }) => column === name) && !drop.includes(name));
  // Picking a first column must not quietly stop the others from being kept.
  const pick = (names: readonly (string | undefined)[], keepsRest = keepsOthers(settings)): void =>
    change([
      ...names.map((column) => append(["columns"], { column })),
      ...(keepsRest ? [set(["keepOthers"], true)] : []),
    ]);
  const keeping = keepsOthers(settings);
  // Picked columns come first, so a column stays in its place only if those before it are picked too.
  const pickUpTo = (name: string | undefined): void =>
    pick(namesOf(rest.slice(0, namesOf(rest).indexOf(name ?? "") + 1)), true);
  // Columns that come from the rows cannot be named, so they are kept as the others.
  function pickAll(): void {
    const discovered = host.discoveredColumns?.();
    const names = namesOf(rest).filter((name) => !discovered?.includes(name));
    pick(names, keeping || !!discovered);
  }
  return (
    <>
      <Section title="Columns" hint="in the order listed">
        <LineList at="columns" items={picks} noun="column">
          {({ column, type, scale }) => (
            <Box sx={ROOMY}>
              <ColumnSetting at="column" label="Column" hideLabel />
              <TextSetting at="name" label="New name" placeholder="Same" />
              <ChoiceSetting
                at="type"
                label="Type"
                width={TYPE_WIDTH}
                options={{ "": "Same", ...TYPE_OPTIONS }}
                also={(chosen) => setAside({ scale }, [column, type ?? ""], [column, chosen])}
              />
              {(type === "decimal" || scale !== undefined) && (
                <div style={{ display: "flex", flexWrap: "wrap", width: "100%" }}>
                  <NumberSetting at="scale" label="Decimal places" placeholder="Same, or 6" />
                </div>
              )}
            </Box>
          )}
        </LineList>
        <Line>
          <ColumnInput
            key={picks.length}
            label="Add a column"
            hideLabel
            placeholder="Add a column…"
            columns={rest}
            value={undefined}
            onChange={(name) => pick([name])}
          />
          {(keeping || picks.length === 0) && (
            <ColumnInput
              key={`in place ${picks.length}`}
              label="Rename in place"
              hideLabel
              placeholder="Rename in place…"
              columns={rest}
              value={undefined}
              onChange={pickUpTo}
            />
          )}
          <Button disabled={rest.length === 0} onClick={pickAll}>
            Add all
          </Button>
        </Line>
        <Line>
          <TickSetting
            at="keepOthers"
            label="Keep the other columns after these"
            usual={keepsOthers({ ...settings, keepOthers: undefined })}
          />
        </Line>
      </Section>
      <Section title="Drop">
        <Line>
          <ColumnsSetting at="drop" label="Drop" hideLabel placeholder="Nothing" suitable={ANY} />
        </Line>
      </Section>
    </>
  );
}

export default { Icon: ViewColumn, help, Form } satisfies NodeView<SelectSettings>;
