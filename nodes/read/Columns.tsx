import { Button, Paper, Stack, Typography } from "@mui/material";
import type { ReactNode } from "react";
import type { DataType, ScalarKind } from "../../schemas/column.ts";
import type { DeclaredColumn, ReadSettings } from "../../schemas/files.ts";
import { append, type Change, remove, set } from "../../engine/document/changes.ts";
import { At, useForm, useHost, useProblems } from "../shared/form/context.tsx";
import { TextSetting } from "../shared/form/fields.tsx";
import { optionsOf, SelectInput } from "../shared/form/inputs.tsx";
import { Hint, Line, Messages, ProblemsAt, Section, share } from "../shared/form/layout.tsx";
import { TYPE_OPTIONS, TypeIcon, typeLabel } from "../shared/form/TypeIcon.tsx";
import type { FormProps } from "../shared/view.ts";

function pinned(declared: readonly DeclaredColumn[], name: string, type: ScalarKind | ""): Change[] {
  const index = declared.findIndex((each) => each.name === name);
  if (index < 0) return type ? [append(["columns"], { name, type })] : [];
  if (!type && declared[index]?.from === undefined)
    return [declared.length > 1 ? remove(["columns"], index) : set(["columns"], undefined)];
  const keepsFormat = type === "date" || type === "timestamp";
  return [
    set(["columns", index, "type"], type || undefined),
    ...(keepsFormat ? [] : [set(["columns", index, "format"], undefined)]),
  ];
}

function ColumnLine({
  name,
  type,
  declared,
}: {
  name: string;
  type?: DataType;
  declared: readonly DeclaredColumn[];
}): ReactNode {
  const { change } = useForm();
  const index = declared.findIndex((each) => each.name === name);
  const own = declared[index];
  const problems = useProblems(["columns", index]);
  const isDated = own?.type === "date" || own?.type === "timestamp";
  return (
    <Line>
      {type && <TypeIcon type={type} />}
      <Typography variant="body2" noWrap title={name} sx={share()}>
        {name}
        {own?.from !== undefined && (
          <Typography component="span" variant="caption" color="textSecondary">
            {" "}
            or {own.from}
          </Typography>
        )}
      </Typography>
      {isDated && (own.format !== undefined || problems.length > 0) && (
        <At path={["columns", index]}>
          <TextSetting at="format" label={`Format of ${name}`} hideLabel placeholder="%d/%m/%Y" width={96} />
        </At>
      )}
      <SelectInput<ScalarKind | "">
        label={`Type of ${name}`}
        hideLabel
        width={156}
        value={own?.type ?? ""}
        options={{ "": type && !own?.type ? `Detected: ${typeLabel(type)}` : "Detect", ...TYPE_OPTIONS }}
        problems={problems}
        onChange={(kind) => change(pinned(declared, name, kind))}
      />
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
      {index >= 0 && <Button onClick={() => change([remove(["columns"], index)])}>It is gone</Button>}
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
      <Stack spacing={1.5}>
        <Typography variant="subtitle2" component="h3">
          Has a column been renamed?
        </Typography>
        <Hint>
          The pipeline uses names that this file lacks. Say what each is called now, and the nodes after this one go on
          as before.
        </Hint>
        {lost.map((name) => (
          <Mapping key={name} name={name} declared={declared} free={headers.filter((header) => !wanted.has(header))} />
        ))}
      </Stack>
    </Paper>
  );
}

export function Columns({ settings: { columns: declared = [] } }: FormProps<ReadSettings>): ReactNode {
  const { change } = useForm();
  const { file } = useHost();
  const headers = file?.detected?.headers ?? declared.flatMap(({ name }) => name ?? []);
  const typeOf = (name: string): DataType | undefined => file?.loaded?.columns.find((each) => each.name === name)?.type;
  const loose = headers.filter((name) => !declared.some((each) => each.name === name && each.type));
  const pins = loose.flatMap((name) => {
    const kind = typeOf(name)?.kind;
    return kind && kind !== "list" ? pinned(declared, name, kind) : [];
  });
  const nullNotes = useProblems("nullValues");
  if (headers.length === 0) return <Messages problems={nullNotes} />;
  return (
    <Section title="Columns" hint="types are decided from every row">
      <ProblemsAt path="columns" />
      <Messages problems={nullNotes} />
      <Stack spacing={0.5}>
        {headers.map((name) => (
          <ColumnLine key={name} name={name} type={typeOf(name)} declared={declared} />
        ))}
      </Stack>
      <Line>
        <Button disabled={pins.length === 0} onClick={() => change(pins)}>
          Pin these types
        </Button>
      </Line>
      <Hint>
        With a pinned type, a value that does not fit is a bad row, so next month&apos;s file cannot change a type
        unnoticed.
      </Hint>
    </Section>
  );
}
