import ContentCut from "@mui/icons-material/ContentCut";
import { type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import type { Change } from "../../schemas/changes.ts";
import { append, set } from "../../engine/document/changes.ts";
import { Report } from "../../engine/validation/report.ts";
import type { TypeConstraint } from "../shared/columns.ts";
import { BeforeEachChange, useForm, useHost } from "../shared/form/context.tsx";
import { TextSetting, ValueSetting } from "../shared/form/fields.tsx";
import { SelectInput } from "../shared/form/inputs.tsx";
import { AddButton, HelpText, Line, ProblemsAt, Section } from "../shared/form/layout.tsx";
import { LineList } from "../shared/form/lists.tsx";
import { ColumnSetting } from "../shared/form/pickers.tsx";
import { useSetAside } from "../shared/form/useSetAside.tsx";
import type { ColumnAction, FormProps, NodeView, Recipe } from "../shared/view.ts";
import type { SplitSettings } from "./definition.ts";
import help from "./help.md?raw";
import { INTO } from "./labels.ts";
import { checkSeparator, USUAL_SEPARATOR } from "./parts.ts";
import { Sample } from "./Sample.tsx";
import { savedSeparator, SeparatorFields } from "./SeparatorFields.tsx";
import { cut, nextName, suggestedNames, suggestedSeparator } from "./suggestions.ts";

/** Of a value, for the sample. The form cuts all its values at each keystroke. */
const LONGEST_SAMPLE = 500;

/** Once for each column that is chosen here, so that opening the form changes nothing. */
function useSuggestedSeparator({ column, separator, isPattern }: SplitSettings, suggested: string | undefined): void {
  const { probed, amend } = useHost();
  const filledFor = useRef(column);
  const fill = useEffectEvent(() => {
    const isOpen = filledFor.current !== column && separator === undefined && !isPattern;
    if (isOpen && suggested && savedSeparator(suggested)) amend([set(["separator"], suggested)]);
    filledFor.current = column;
  });
  useEffect(() => {
    if (probed) fill();
  }, [probed]);
}

function Form({ settings }: FormProps<SplitSettings>): ReactNode {
  const { column, into = "rows", names, positionColumn } = settings;
  const { columns, change } = useForm();
  const setAside = useSetAside();
  const isList = columns.some(({ name, type }) => name === column && type.kind === "list");
  const values = (useHost().probed ?? []).flatMap(([cell]) => cell?.slice(0, LONGEST_SAMPLE) ?? []);
  const separator = checkSeparator(settings.separator, settings.isPattern, new Report());
  const counts = separator ? values.map((value) => cut(value, separator).length) : [];
  const suggested = suggestedSeparator(values);
  const isChosen = settings.separator !== undefined || suggested === USUAL_SEPARATOR;
  const isSettled = isChosen && counts.some((count) => count > 1);
  useSuggestedSeparator(settings, suggested);

  function choose(choice: keyof typeof INTO): void {
    const fresh = choice === "columns" ? { names: suggestedNames(column ?? "part", counts, columns) } : {};
    change([set(["into"], choice), ...setAside({ names, positionColumn }, into, choice, fresh)]);
  }
  const defaults: Change[] = settings.into ? [] : [set(["into"], into)];

  return (
    <BeforeEachChange changes={defaults}>
      <Line>
        <ColumnSetting at="column" label="Column" />
        <SelectInput label="Into" setting="into" width={120} value={into} options={INTO} onChange={choose} />
        <ProblemsAt path="into" />
      </Line>
      {isList && into === "rows" ? (
        <HelpText>Each item of the list gets a row.</HelpText>
      ) : (
        <SeparatorFields settings={settings} offer={isSettled ? undefined : suggested} />
      )}
      {into === "rows" ? (
        <Line>
          <TextSetting at="positionColumn" label="Number the parts in a column" placeholder="None" />
        </Line>
      ) : (
        <Section title="New columns" hint="the last takes the rest">
          <LineList at="names" items={names} noun="column">
            {(_, index) => <ValueSetting at={[]} kind="text" empty="" label={`Name ${index + 1}`} hideLabel />}
          </LineList>
          <Line>
            <AddButton onClick={() => change([append(["names"], nextName(column ?? "part", names ?? [], columns))])}>
              Add column
            </AddButton>
          </Line>
        </Section>
      )}
      {separator && !isList && (
        <Sample values={values} separator={separator} most={into === "columns" ? names?.length : undefined} />
      )}
    </BeforeEachChange>
  );
}

const DIVISIBLE: TypeConstraint = { accepts: ({ kind }) => kind === "text" || kind === "list", need: "text or lists" };

const columnActions: ColumnAction[] = [
  { label: "Split", suitable: DIVISIBLE, settings: ({ column }) => ({ column: column.name, into: "rows" }) },
];

const recipes: Recipe[] = [
  {
    label: "Text to columns",
    summary: "Cut one column into several, at a separator",
    keywords: ["text to columns", "split column", "first name", "last name", "split by delimiter"],
    settings({ columns }) {
      const column = columns.find(({ type }) => type.kind === "text")?.name;
      return { column, into: "columns", names: suggestedNames(column ?? "part", [], columns) };
    },
  },
];

export default { Icon: ContentCut, help, Form, columnActions, recipes } satisfies NodeView<SplitSettings>;
