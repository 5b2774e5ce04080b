// The values that get a column each.
import { Autocomplete, Button, TextField, Typography } from "@mui/material";
import { type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import type { JsonScalar } from "../../schemas/json.ts";
import { append, move, remove, set } from "../../engine/document/changes.ts";
import { counted } from "../../engine/message-text.ts";
import { storedValue } from "../../engine/plan/typed-values.ts";
import { isError } from "../../engine/validation/report.ts";
import { useForm, useHost, useProblems } from "../shared/form/context.tsx";
import { HelpText, Line, Messages, share } from "../shared/form/layout.tsx";
import type { FormProps } from "../shared/view.ts";
import type { PivotSettings } from "./definition.ts";
import { headingOf, headingsOf, inOrder, keyOf, MOST_NAMES } from "./headings.ts";
import { NameChips } from "./NameChips.tsx";

export function Names({ settings }: FormProps<PivotSettings>): ReactNode {
  const { names = [], namesFrom, newNames } = settings;
  const { columns, change } = useForm();
  const { probed, amend } = useHost();
  const problems = useProblems("names", true);
  const kind = columns.find(({ name }) => name === namesFrom)?.type.kind ?? "text";
  const listed = new Set(names.map((value) => keyOf(value, settings)));
  const isNew = (value: JsonScalar): boolean => !listed.has(keyOf(value, settings));
  const found = (probed ?? [])
    .slice(0, MOST_NAMES)
    .map(([cell = null]) => (cell === null ? null : storedValue(cell, kind)))
    .filter(isNew);
  const unlisted = kind === "text" ? inOrder(found) : found;
  const adding = (values: readonly JsonScalar[]) => values.map((value) => append(["names"], value));

  // Once for each column that is chosen here; opening the form changes nothing.
  const filledFor = useRef(namesFrom);
  const fill = useEffectEvent(() => {
    if (filledFor.current !== namesFrom && names.length === 0) amend(adding(unlisted));
    filledFor.current = namesFrom;
  });
  useEffect(() => {
    if (probed) fill();
  }, [probed]);

  function add(heading: string): void {
    const index = unlisted.findIndex((value) => headingOf(value) === heading);
    change(adding([index < 0 ? storedValue(heading, kind) : (unlisted[index] ?? null)].filter(isNew)));
  }

  return (
    <>
      {names.length > 0 && (
        <NameChips
          headings={headingsOf(names)}
          hasError={(index) => problems.some(({ path }) => path === `names.${index}`)}
          onMove={(index, to) => change([move(["names"], index, to)])}
          onRemove={(index) => change([remove(["names"], index)])}
        />
      )}
      {names.length > 1 && (
        <Line>
          <Typography variant="caption" color="textSecondary" sx={share()}>
            Move by drag or Shift+arrow
          </Typography>
          <Button sx={{ py: 0 }} onClick={() => change([set(["names"], inOrder(names))])}>
            Sort
          </Button>
          <Button sx={{ py: 0 }} onClick={() => change([set(["names"], names.toReversed())])}>
            Reverse
          </Button>
          {newNames === "add" && (
            <Button sx={{ py: 0 }} onClick={() => change([set(["names"], undefined)])}>
              Clear
            </Button>
          )}
        </Line>
      )}
      <Line>
        <Autocomplete
          multiple
          freeSolo
          sx={share()}
          options={[...new Set(unlisted.map(headingOf))]}
          value={[]}
          onChange={(_, [chosen]) => chosen && add(chosen)}
          renderInput={(params) => (
            <TextField
              {...params}
              data-setting="names"
              placeholder="Add a name…"
              error={names.length === 0 && problems.some(isError)}
              slotProps={{
                ...params.slotProps,
                htmlInput: { ...params.slotProps.htmlInput, "aria-label": "Add a name" },
              }}
            />
          )}
        />
        <Messages problems={problems} />
      </Line>
      {unlisted.length > 0 && (
        <Line>
          <Button onClick={() => change(adding(unlisted))}>
            {newNames === "add" ? "List" : "Add"} the {counted(unlisted.length, "other value")} in the data
          </Button>
        </Line>
      )}
      {probed && probed.length > MOST_NAMES && (
        <HelpText>Only the first {counted(MOST_NAMES, "value")} are offered.</HelpText>
      )}
    </>
  );
}
