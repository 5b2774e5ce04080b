import Lan from "@mui/icons-material/LanOutlined";
import { type ReactNode, useEffect, useEffectEvent } from "react";
import { set } from "../../engine/document/changes.ts";
import { counted } from "../../engine/message-text.ts";
import { NOT_LIST, NUMERIC } from "../shared/columns.ts";
import { useForm, useHost } from "../shared/form/context.tsx";
import { AnswerSetting } from "../shared/form/fields.tsx";
import { Figures } from "../shared/form/Figures.tsx";
import { HelpText, Line, Section } from "../shared/form/layout.tsx";
import { ColumnSetting } from "../shared/form/pickers.tsx";
import type { FormProps, NodeView } from "../shared/view.ts";
import { likelyLinks, recipes } from "./guesses.ts";
import help from "./help.md?raw";
import labels, { REPEATS } from "./labels.ts";
import { rollUps } from "./roll-ups.ts";
import type { HierarchySettings } from "./settings.ts";
import { readSummary } from "./summary.ts";

function Summary(): ReactNode {
  const [row] = useHost().probed ?? [];
  if (!row) return null;
  const { members, roots, depth, shared } = readSummary(row);
  return (
    <Section title="Shape" hint="counted on all rows">
      <Figures
        figures={Object.entries({ Members: members, Roots: roots, Depth: depth }).map(([label, count]) => ({
          label,
          value: count?.toLocaleString("en") ?? "Unknown",
        }))}
      />
      {shared > 0 && (
        <HelpText>{counted(shared, "member has", "members have")} several parents, and a row for each way.</HelpText>
      )}
    </Section>
  );
}

function Form({ settings }: FormProps<HierarchySettings>): ReactNode {
  const { columns } = useForm();
  const { amend } = useHost();
  const guess = useEffectEvent(() => {
    const { child, parent, quantity } = likelyLinks(columns);
    if (child !== undefined && settings.child === undefined && settings.parent === undefined)
      amend([set(["child"], child), set(["parent"], parent), set(["quantity"], settings.quantity ?? quantity)]);
  });
  const hasColumns = columns.length > 0;
  useEffect(() => guess(), [hasColumns]);
  return (
    <>
      <Section title="Links" hint="each row puts a child under a parent">
        <Line>
          <ColumnSetting at="child" label="Child" suitable={NOT_LIST} />
          <ColumnSetting at="parent" label="Parent" suitable={NOT_LIST} />
        </Line>
        <Line>
          <ColumnSetting at="quantity" label="Quantity in one parent" placeholder="None" suitable={NUMERIC} optional />
        </Line>
        {settings.repeats && (
          <Line>
            <AnswerSetting at="repeats" label={labels.settings.repeats} options={REPEATS} />
          </Line>
        )}
      </Section>
      <Summary />
    </>
  );
}

export default { Icon: Lan, help, Form, recipes, nextSteps: rollUps } satisfies NodeView<HierarchySettings>;
