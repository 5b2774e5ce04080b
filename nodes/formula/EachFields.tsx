import { Chip, Stack, Typography } from "@mui/material";
import type { ReactNode } from "react";
import type { Column } from "../../schemas/column-types.ts";
import { set } from "../../engine/document/changes.ts";
import { namesOf } from "../../engine/plan/column-names.ts";
import { ANY } from "../shared/columns.ts";
import { useForm } from "../shared/form/context.tsx";
import { Line } from "../shared/form/layout.tsx";
import { ColumnsSetting } from "../shared/form/pickers.tsx";
import { FormulaSetting } from "../shared/formula/settings.tsx";
import { countsWorkingDays, DaysOff } from "./DaysOff.tsx";
import type { EachItem } from "./each.ts";
import { itemFrom, newItem, QUICK_PICKS, type StartingPoint, startingPointsFor, UNCHANGED } from "./starting-points.ts";

interface Shortcut {
  readonly label: string;
  take(): void;
}

function Shortcuts({ caption, shortcuts }: { caption: string; shortcuts: readonly Shortcut[] }): ReactNode {
  if (shortcuts.length === 0) return null;
  return (
    <Stack role="group" aria-label={caption} direction="row" sx={{ flexWrap: "wrap", gap: 0.5, alignItems: "center" }}>
      <Typography variant="caption" color="textSecondary" sx={{ mr: 0.5 }}>
        {caption}
      </Typography>
      {shortcuts.map(({ label, take }) => (
        <Chip key={label} label={label} size="small" variant="outlined" onClick={take} />
      ))}
    </Stack>
  );
}

/** `columns` are the ones that the item sees. */
export function EachFields({ item, columns = [] }: { item: EachItem; columns?: readonly Column[] }): ReactNode {
  const { change, columns: inputColumns } = useForm();
  // The column that a new item starts with is not the user's choice, so a starting point brings its own.
  const isNew =
    item.columns?.length === 1 &&
    item.columns[0] === newItem(inputColumns).columns?.[0] &&
    item.expression === UNCHANGED;
  const names = isNew ? undefined : item.columns;
  const chosen = columns.filter(({ name }) => names?.includes(name));
  const picks = QUICK_PICKS.filter(({ takes }) => columns.some(takes)).map(({ label, takes }) => ({
    label,
    take: () => change([set(["columns"], namesOf(columns.filter(takes)))]),
  }));
  const start = (point: StartingPoint): void =>
    change([set(["columns"], names ?? itemFrom(point, columns).columns), set(["expression"], point.expression)]);
  const points = startingPointsFor(chosen, columns).map((point) => ({ label: point.label, take: () => start(point) }));
  return (
    <>
      <Line>
        <ColumnsSetting at="columns" label="Columns to change" placeholder="Choose…" columns={columns} suitable={ANY} />
      </Line>
      <Shortcuts caption="Choose" shortcuts={picks} />
      <FormulaSetting at="expression" label="Formula for each" placeholder="trim(this)" columns={columns} hasSubject />
      {(!item.expression || item.expression === UNCHANGED) && <Shortcuts caption="Try" shortcuts={points} />}
      {countsWorkingDays(item.expression) && <DaysOff />}
    </>
  );
}
