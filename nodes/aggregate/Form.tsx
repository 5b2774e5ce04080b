import Compress from "@mui/icons-material/Compress";
import type { ReactNode } from "react";
import { PERIODS } from "../../schemas/window.ts";
import { append, set } from "../../engine/document/changes.ts";
import { capitalised } from "../../engine/message-text.ts";
import { likelyMeasure, withRole } from "../shared/column-roles.ts";
import { everyUnder } from "../shared/buckets.ts";
import { TIME } from "../shared/columns.ts";
import { AddSeveral } from "../shared/form/AddSeveral.tsx";
import { AggregateOptions } from "../shared/form/AggregateOptions.tsx";
import { useForm, useProblems } from "../shared/form/context.tsx";
import { Every } from "../shared/form/Every.tsx";
import { ChoiceSetting, TextSetting } from "../shared/form/fields.tsx";
import { optionsOf, SelectInput } from "../shared/form/inputs.tsx";
import { FunctionFields, startingNumbers, suggestFor } from "../shared/form/FunctionFields.tsx";
import { IgnoreCase } from "../shared/form/IgnoreCase.tsx";
import { InputTotals } from "../shared/form/InputTotals.tsx";
import { AddButton, HelpText, Line, Section } from "../shared/form/layout.tsx";
import { CardList } from "../shared/form/lists.tsx";
import { ColumnSetting, ColumnsSetting } from "../shared/form/pickers.tsx";
import { type FunctionName, GROUP_FUNCTIONS } from "../shared/functions.ts";
import { Namer } from "../shared/suggested-names.ts";
import type { AggregateSettings } from "../shared/aggregates.ts";
import type { FormProps, NodeView } from "../shared/view.ts";
import type { GroupSettings } from "./definition.ts";
import help from "./help.md?raw";
import { TOTALS_CHOICES, TOTALS_LABEL } from "./labels.ts";
import { recipes } from "./recipes.ts";

function Form({ settings }: FormProps<GroupSettings>): ReactNode {
  const { groupBy = [], byPeriod, aggregations = [], totals } = settings;
  const { columns, change } = useForm();
  const keys = columns.filter(({ name }) => groupBy.includes(name));
  const namer = new Namer<AggregateSettings>(keys, aggregations, suggestFor);
  const column = likelyMeasure(columns, groupBy)?.name;
  const dates = withRole(columns, "date");
  const date = (dates.find(({ name }) => !groupBy.includes(name)) ?? dates[0])?.name;
  const periodProblems = useProblems(["byPeriod", "period"]);
  const add = (items: readonly { function: FunctionName; column?: string }[]): void =>
    change(
      namer
        .named(items.map((item) => ({ ...item, ...startingNumbers(item.function) })))
        .map((item) => append(["aggregations"], item)),
    );
  return (
    <>
      <Section title="Group by" hint="one row for each…">
        <Line>
          <ColumnsSetting
            at="groupBy"
            label="Group by"
            hideLabel
            placeholder={byPeriod ? "Only the period" : "All rows together"}
          />
        </Line>
        {(date || byPeriod) && (
          <Line>
            <SelectInput
              label="And for each"
              value={byPeriod?.period ?? ""}
              options={{ "": "No period", ...optionsOf(PERIODS, capitalised) }}
              problems={periodProblems}
              onChange={(period) =>
                change(
                  period
                    ? [
                        set(["byPeriod", "column"], byPeriod?.column ?? date),
                        set(["byPeriod", "period"], period),
                        set(["byPeriod", "every"], everyUnder(period, byPeriod?.every)),
                      ]
                    : [set(["byPeriod"], undefined)],
                )
              }
            />
            {byPeriod && <ColumnSetting at={["byPeriod", "column"]} label="Of" suitable={TIME} />}
            {byPeriod && <TextSetting at={["byPeriod", "name"]} label="Called" placeholder={byPeriod.period} />}
          </Line>
        )}
        <Every at={["byPeriod", "every"]} period={byPeriod?.period} every={byPeriod?.every} />
        <IgnoreCase keys={groupBy} />
        {(groupBy.length > 0 || byPeriod || totals) && (
          <Line>
            <ChoiceSetting at="totals" label={TOTALS_LABEL} options={{ "": "None", ...TOTALS_CHOICES }} />
          </Line>
        )}
        {totals && <HelpText>Adds a column, level: how many keys a row has, so 0 is the grand total.</HelpText>}
        <InputTotals />
      </Section>
      <Section title="Functions" hint="each gives a column">
        <CardList<AggregateSettings> at="aggregations" items={aggregations} noun="function">
          {(item) => (
            <>
              <FunctionFields item={item} offered={GROUP_FUNCTIONS} namer={namer} />
              <AggregateOptions item={item} rows="group" />
            </>
          )}
        </CardList>
        <Line>
          <AddButton onClick={() => add([column ? { function: "sum", column } : { function: "count" }])}>
            Add function
          </AddButton>
          <AddSeveral offered={GROUP_FUNCTIONS} onAdd={add} />
        </Line>
      </Section>
    </>
  );
}

export default { Icon: Compress, help, recipes, Form } satisfies NodeView<GroupSettings>;
