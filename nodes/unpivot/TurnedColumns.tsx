// The columns that become rows: those that are chosen, or all but those that are kept.
import { Button, ToggleButton, ToggleButtonGroup } from "@mui/material";
import { type ReactNode, useEffect, useEffectEvent } from "react";
import type { Column } from "../../schemas/column-types.ts";
import { append, set } from "../../engine/document/changes.ts";
import { counted, listed, quote } from "../../engine/message-text.ts";
import { namesOf } from "../../engine/plan/column-names.ts";
import { isNumeric } from "../../engine/plan/type-rules.ts";
import { roleOf } from "../shared/column-roles.ts";
import { ANY } from "../shared/columns.ts";
import { useField, useForm, useHost } from "../shared/form/context.tsx";
import { HelpText, Line, Section, Sentence } from "../shared/form/layout.tsx";
import { ColumnsInput } from "../shared/form/pickers.tsx";
import type { FormProps } from "../shared/view.ts";
import type { UnpivotSettings } from "./definition.ts";

const MOST_NAMED = 4;

/** An id or a year says which row it is, and so stays. A column such as `week 1` is named after its period. */
const holdsAmounts = (column: Column): boolean =>
  isNumeric(column.type) && (roleOf(column) === "measure" || (roleOf(column) === "period" && /\d/.test(column.name)));

function restated(names: readonly string[]): string {
  const shown = names.length > MOST_NAMED ? names.slice(0, MOST_NAMED - 1) : names;
  const more = shown.length < names.length ? [counted(names.length - shown.length, "other column")] : [];
  return `Turns ${listed([...shown, ...more, "any new column"])} into rows.`;
}

export function TurnedColumns({ settings }: FormProps<UnpivotSettings>): ReactNode {
  const { columns, change } = useForm();
  const { originOf, amend } = useHost();
  const mode = settings.keep ? "keep" : "columns";
  const chosen = settings[mode] ?? [];
  const { setting, problems, set: choose } = useField(mode, true);
  const rest = columns.filter(({ name }) => !chosen.includes(name));
  const amounts = rest.filter(holdsAmounts);

  /** The Pivot of which it is a cell. A total is none, since it would be counted twice. */
  function pivotOf(column: Column): Readonly<Record<string, unknown>> | undefined {
    const { node, name } = originOf?.(column) ?? {};
    return node?.type === "pivot" && ![node.groupBy, node.totalColumn].flat().includes(name) ? node : undefined;
  }
  function keptAtFirst(): string[] | undefined {
    const others = columns.filter((column) => !pivotOf(column));
    return others.length < columns.length ? namesOf(others) : undefined;
  }

  const hasColumns = columns.length > 0;
  const start = useEffectEvent(() => {
    const keep = Object.keys(settings).length === 0 && keptAtFirst();
    if (keep) amend([set(["keep"], keep)]);
  });
  useEffect(() => start(), [hasColumns]);

  /** The same columns are turned as before. */
  function switchTo(next: typeof mode | null): void {
    if (!next) return;
    const isFresh = next === "keep" && chosen.length === 0;
    const names = isFresh ? (keptAtFirst() ?? namesOf(rest.filter((each) => !holdsAmounts(each)))) : namesOf(rest);
    change([set([mode], undefined), set([next], names)]);
  }

  const turned = mode === "keep" ? rest : columns.filter((column) => !rest.includes(column));
  const totalRow = turned[0] && pivotOf(turned[0])?.totalRow;
  return (
    <Section title="Columns to turn into rows" hint="the others are repeated">
      <ToggleButtonGroup
        exclusive
        fullWidth
        size="small"
        color="primary"
        aria-label="Which columns"
        value={mode}
        onChange={(_, next: typeof mode | null) => switchTo(next)}
        sx={{ "& button": { py: 0.25 } }}
      >
        <ToggleButton value="columns">These columns</ToggleButton>
        <ToggleButton value="keep">All but these</ToggleButton>
      </ToggleButtonGroup>
      <Line>
        <ColumnsInput
          hideLabel
          label={mode === "keep" ? "Columns to keep" : "Columns"}
          placeholder={mode === "keep" ? "Keep none" : "Choose one or more…"}
          suitable={ANY}
          {...{ setting, problems }}
          value={chosen}
          onChange={(names) => choose(names)}
        />
      </Line>
      {mode === "keep" ? (
        hasColumns && <Sentence>{restated(namesOf(rest))}</Sentence>
      ) : (
        <Line>
          <Button
            disabled={amounts.length === 0}
            onClick={() => change(amounts.map(({ name }) => append(["columns"], name)))}
          >
            Add every column of amounts
          </Button>
        </Line>
      )}
      {typeof totalRow === "string" && (
        <HelpText>The Pivot's {quote(totalRow)} row becomes rows too; filter it out before you add them up.</HelpText>
      )}
    </Section>
  );
}
