import { Box, Button, Chip, Paper, Stack, Typography } from "@mui/material";
import { type ReactNode, useState } from "react";
import type { Change } from "../../schemas/changes.ts";
import type { DataType, ScalarKind } from "../../schemas/column-types.ts";
import type { DeclaredColumn, ReadSettings } from "../../schemas/files.ts";
import { append, remove, set } from "../../engine/document/changes.ts";
import { counted } from "../../engine/message-text.ts";
import { isTemporal } from "../../engine/plan/type-rules.ts";
import { At, useForm, useHost, useProblems } from "../shared/form/context.tsx";
import { TextSetting } from "../shared/form/fields.tsx";
import { BaseInput, optionsOf, SelectInput } from "../shared/form/inputs.tsx";
import { HelpText, Line, Messages, ProblemsAt, Section, share } from "../shared/form/layout.tsx";
import { TYPE_OPTIONS, TypeIcon, typeLabel } from "../shared/form/TypeIcon.tsx";
import type { FormProps } from "../shared/view.ts";

/** More lines than this make typing slow. */
const MOST_LINES = 30;

const without = (declared: readonly DeclaredColumn[], index: number): Change =>
  declared.length > 1 ? remove(["columns"], index) : set(["columns"], undefined);

function pinned({ columns: declared = [], byPosition }: ReadSettings, name: string, type: ScalarKind | ""): Change[] {
  const index = declared.findIndex((each) => each.name === name);
  if (index < 0) return type ? [append(["columns"], { name, type })] : [];
  if (!type && !byPosition && declared[index]?.from === undefined) return [without(declared, index)];
  const keepsFormat = type && isTemporal({ kind: type });
  return [
    set(["columns", index, "type"], type || undefined),
    ...(keepsFormat ? [] : [set(["columns", index, "format"], undefined)]),
  ];
}

function ColumnLine({ name, type, settings }: { name: string; type?: DataType; settings: ReadSettings }): ReactNode {
  const { columns: declared = [] } = settings;
  const { change } = useForm();
  const index = declared.findIndex((each) => each.name === name);
  const own = declared[index];
  const problems = useProblems(["columns", index]);
  const isDated = own?.type && isTemporal({ kind: own.type });
  const under = { width: "100%", pl: 3.5, pb: 0.5 };
  return (
    <Line>
      <Box sx={{ display: "flex", minWidth: 20 }}>{type && <TypeIcon type={type} />}</Box>
      <Typography variant="body2" noWrap title={name} sx={share()}>
        {name}
      </Typography>
      <SelectInput<ScalarKind | "">
        label={`Type of ${name}`}
        hideLabel
        width={156}
        value={own?.type ?? ""}
        options={{ "": type && !own?.type ? `Detected: ${typeLabel(type)}` : "Detect", ...TYPE_OPTIONS }}
        problems={problems}
        onChange={(kind) => change(pinned(settings, name, kind))}
      />
      {own?.from !== undefined && (
        <Box sx={under}>
          <Chip
            size="small"
            label={`Also called ${own.from}`}
            onDelete={() => change([own.type ? set(["columns", index, "from"], undefined) : without(declared, index)])}
          />
        </Box>
      )}
      {isDated && (
        <Box sx={{ ...under, pt: 0.75 }}>
          <Line>
            <At path={["columns", index]}>
              <TextSetting at="format" label={`Format of ${name}`} placeholder="Detect, or such as %d/%m/%Y" />
            </At>
          </Line>
        </Box>
      )}
    </Line>
  );
}

function Mapping({
  name,
  declared,
  free,
}: {
  name: string;
  declared: readonly DeclaredColumn[];
  free: readonly string[];
}): ReactNode {
  const { change } = useForm();
  const index = declared.findIndex((each) => each.name === name);
  // The heading says what the problem does.
  useProblems(["columns", index, "name"]);
  return (
    <Line>
      <SelectInput
        label={`${name} is now`}
        value=""
        options={optionsOf(free, String)}
        onChange={(from) =>
          change([index < 0 ? append(["columns"], { name, from }) : set(["columns", index, "from"], from)])
        }
      />
      {index >= 0 && <Button onClick={() => change([without(declared, index)])}>It is gone</Button>}
    </Line>
  );
}

/** The old name is kept, so nothing after this node has to change, and last month's file still reads. */
export function Renamed({ settings: { columns: declared = [] } }: FormProps<ReadSettings>): ReactNode {
  const { file, missingLater = [] } = useHost();
  const headers = file?.detected?.headers;
  const wanted = new Set([...declared.flatMap(({ name }) => name ?? []), ...missingLater]);
  const lost = headers ? [...wanted].filter((name) => !headers.includes(name)) : [];
  if (!headers || lost.length === 0) return null;
  return (
    <Paper
      component="section"
      aria-label="Missing columns"
      variant="outlined"
      sx={{ p: 1.5, borderColor: "warning.main" }}
    >
      <Stack spacing={2}>
        <div>
          <Typography variant="subtitle2" component="h3">
            Has a column been renamed?
          </Typography>
          <HelpText>
            The pipeline uses names that this file lacks. Say what each is called now, and the nodes after this one go
            on as before.
          </HelpText>
        </div>
        {lost.map((name) => (
          <Mapping key={name} name={name} declared={declared} free={headers.filter((header) => !wanted.has(header))} />
        ))}
      </Stack>
    </Paper>
  );
}

export function Columns({ settings }: FormProps<ReadSettings>): ReactNode {
  const { columns: declared = [] } = settings;
  const { change } = useForm();
  const { file } = useHost();
  const [search, setSearch] = useState("");
  const headers = file?.detected?.headers ?? declared.flatMap(({ name }) => name ?? []);
  const typeOf = (name: string): DataType | undefined => file?.loaded?.columns.find((each) => each.name === name)?.type;
  const loose = headers.filter((name) => !declared.some((each) => each.name === name && each.type));
  const pins = loose.flatMap((name) => {
    const kind = typeOf(name)?.kind;
    return kind && kind !== "list" ? pinned(settings, name, kind) : [];
  });
  const nullNotes = useProblems("nullValues");
  const isLong = headers.length > MOST_LINES;
  const matches = isLong ? headers.filter((name) => name.toLowerCase().includes(search.trim().toLowerCase())) : headers;
  if (headers.length === 0) return <Messages problems={nullNotes} />;
  return (
    <Section title="Columns" hint="types are decided from every row">
      <ProblemsAt path="columns" />
      <Messages problems={nullNotes} />
      <Stack direction="row" spacing={1.5} sx={{ alignItems: "center" }}>
        <Typography variant="caption" color="textSecondary" sx={share()}>
          A value that does not fit a pinned type is a bad row.
        </Typography>
        <Button variant="outlined" disabled={pins.length === 0} onClick={() => change(pins)}>
          Pin these types
        </Button>
      </Stack>
      {isLong && (
        <Line>
          <BaseInput
            label="Find a column"
            hideLabel
            placeholder={`Find among ${counted(headers.length, "column")}`}
            value={search}
            onChange={({ target }) => setSearch(target.value)}
          />
        </Line>
      )}
      <Stack spacing={0.5}>
        {matches.slice(0, MOST_LINES).map((name) => (
          <ColumnLine key={name} name={name} type={typeOf(name)} settings={settings} />
        ))}
      </Stack>
      {matches.length === 0 && <HelpText>No column has that in its name.</HelpText>}
      {matches.length > MOST_LINES && (
        <HelpText>And {counted(matches.length - MOST_LINES, "more column")}: find one by its name.</HelpText>
      )}
    </Section>
  );
}
