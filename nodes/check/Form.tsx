import Rule from "@mui/icons-material/Rule";
import type { ReactNode } from "react";
import { append } from "../../engine/document/changes.ts";
import { useForm, useHost } from "../shared/form/context.tsx";
import { ChoiceSetting, TextSetting, TickSetting } from "../shared/form/fields.tsx";
import { IgnoreCase } from "../shared/form/IgnoreCase.tsx";
import { AddButton, HelpText, Line, Section } from "../shared/form/layout.tsx";
import { CardList } from "../shared/form/lists.tsx";
import { ColumnsSetting } from "../shared/form/pickers.tsx";
import { ConditionSetting } from "../shared/formula/settings.tsx";
import type { FormProps, NodeView } from "../shared/view.ts";
import type { CheckSettings } from "./definition.ts";
import help from "./help.md?raw";

function Form({ settings: { rules, correlationKey, withdrawFrom } }: FormProps<CheckSettings>): ReactNode {
  const { change } = useForm();
  const { earlierNodes } = useHost();
  return (
    <>
      <Section title="Rules" hint="a row that fails one is rejected">
        <CardList at="rules" items={rules} noun="rule">
          {() => (
            <>
              <ConditionSetting at="condition" label="A row passes when" />
              <Line>
                <TextSetting at="message" label="Reason for rejecting" placeholder="The condition itself" />
              </Line>
            </>
          )}
        </CardList>
        <Line>
          <AddButton onClick={() => change([append(["rules"], {})])}>Add rule</AddButton>
        </Line>
        <Line>
          <TickSetting at="failRun" label="Stop the run if any row is rejected" />
        </Line>
      </Section>
      <Section title="Reject together" hint="rows with the same…">
        <Line>
          <ColumnsSetting at="correlationKey" label="Correlation key" hideLabel placeholder="Each row by itself" />
        </Line>
        <IgnoreCase keys={correlationKey} />
        {(correlationKey || withdrawFrom !== undefined) && (
          <>
            <Line>
              <ChoiceSetting
                at="withdrawFrom"
                label="Also withdraw them from"
                options={{ "": "No earlier node", ...earlierNodes() }}
              />
            </Line>
            <HelpText>
              Totals and windows between that node and this one are then computed without the rejected groups.
            </HelpText>
          </>
        )}
      </Section>
    </>
  );
}

export default { Icon: Rule, help, Form } satisfies NodeView<CheckSettings>;
