import { Autocomplete, type AutocompleteRenderInputParams, Box, createFilterOptions, TextField } from "@mui/material";
import { type HTMLAttributes, type Key as ReactKey, type ReactNode, useId, useRef } from "react";
import type { Column } from "../../../schemas/column-types.ts";
import { namesOf } from "../../../engine/plan/column-names.ts";
import { isError } from "../../../engine/validation/report.ts";
import { ANY, NOT_LIST, type TypeConstraint } from "../columns.ts";
import { useField, useForm, useHost } from "./context.tsx";
import type { FieldProps } from "./fields.tsx";
import { focusAfterPick } from "./focus.ts";
import type { InputProps } from "./inputs.tsx";
import { Messages, share } from "./layout.tsx";
import { TypeIcon } from "./TypeIcon.tsx";

interface Offer extends InputProps {
  /** The first input's columns by default. */
  readonly columns?: readonly Column[];
  readonly suitable?: TypeConstraint;
  /** Where the label is hidden, room is short and the type is left out unless it matters. */
  readonly showsType?: boolean;
}

interface Shared {
  readonly options: readonly string[];
  readonly noOptionsText: string;
  readonly sx: ReturnType<typeof share>;
  filterOptions(names: string[], state: { inputValue: string }): string[];
  renderOption(props: HTMLAttributes<HTMLLIElement> & { key: ReactKey }, name: string): ReactNode;
  renderInput(params: AutocompleteRenderInputParams): ReactNode;
}

/** The node that made the column is drawn by CSS, so that it is no part of the option's text. */
const OPTION = {
  gap: 0.75,
  "&::after": {
    content: "attr(aria-description)",
    ml: "auto",
    pl: 1.5,
    minWidth: 0,
    flexShrink: 1000,
    fontSize: 11,
    color: "text.secondary",
    whiteSpace: "nowrap",
    overflow: "hidden",
    textOverflow: "ellipsis",
  },
};

const containing = createFilterOptions<string>();

/** Enter takes the first, so `amount` must come before `net_amount`. */
function bestFirst(names: string[], typed: string): string[] {
  const rank = (name: string): number =>
    name === typed
      ? 0
      : name.toLowerCase() === typed.toLowerCase()
        ? 1
        : name.toLowerCase().startsWith(typed.toLowerCase())
          ? 2
          : 3;
  return containing(names, { inputValue: typed, getOptionLabel: String }).toSorted((a, b) => rank(a) - rank(b));
}

/** What the single and the multiple picker share: only real columns of a suitable type, each with its type's icon. */
function usePicker(
  { columns, suitable = ANY, label, hideLabel, showsType, placeholder, width, setting, problems = [] }: Offer,
  chosen?: string,
): [Shared, ReactNode] {
  const id = useId();
  const inputColumns = useForm().columns;
  const all = columns ?? inputColumns;
  const offered = all.filter(({ type }) => suitable.accepts(type));
  const icon = (name: string | undefined): ReactNode => {
    const column = all.find((each) => each.name === name);
    return column && <TypeIcon type={column.type} />;
  };
  const { makerOf } = useHost();
  const maker = (name: string): string | undefined => {
    const column = all.find((each) => each.name === name);
    return column && makerOf?.(column);
  };
  const shared: Shared = {
    options: namesOf(offered),
    noOptionsText: !all.length
      ? "No columns yet: connect an input, or mend the nodes before this one"
      : offered.length
        ? "No such column"
        : `No column holds ${suitable.need}`,
    sx: share(width),
    filterOptions: (names, { inputValue }) => bestFirst(names, inputValue),
    renderOption: ({ key, ...props }, name) => (
      <Box component="li" key={key} {...props} aria-label={name} aria-description={maker(name)} sx={OPTION}>
        {icon(name)}
        {name}
      </Box>
    ),
    renderInput: ({ slotProps, ...params }) => (
      <TextField
        {...params}
        data-setting={setting}
        label={hideLabel ? undefined : label}
        placeholder={placeholder}
        error={problems.some(isError)}
        slotProps={{
          inputLabel: { ...slotProps.inputLabel, shrink: true },
          input: {
            ...slotProps.input,
            startAdornment: slotProps.input.startAdornment ?? (hideLabel && !showsType ? undefined : icon(chosen)),
          },
          htmlInput: {
            ...slotProps.htmlInput,
            "aria-label": label,
            "aria-describedby": problems.length ? id : undefined,
          },
        }}
      />
    ),
  };
  return [shared, <Messages key="messages" id={id} problems={problems} />];
}

interface ColumnInputProps extends Offer {
  readonly value: string | undefined;
  readonly optional?: boolean;
  onChange(name: string | undefined): void;
}

export function ColumnInput({ value, optional, onChange, ...offer }: ColumnInputProps): ReactNode {
  const [shared, messages] = usePicker({ placeholder: "Choose…", ...offer }, value);
  const root = useRef<HTMLElement>(null);

  /** A column's whole name counts as picked once the field is left. */
  function typedIn(target: EventTarget): string | undefined {
    return shared.options.find((name) => name !== value && name === (target as HTMLInputElement).value);
  }

  return (
    <>
      <Autocomplete<string, false, boolean>
        {...shared}
        disableClearable={!optional}
        value={value ?? null}
        ref={root}
        onChange={(_, name) => onChange(name ?? undefined)}
        onClose={(_, reason) => reason === "selectOption" && focusAfterPick(root.current)}
        onKeyDown={(event) => {
          const typed = event.key === "Tab" && !event.shiftKey && typedIn(event.target);
          if (!typed) return;
          event.preventDefault();
          focusAfterPick(root.current);
          onChange(typed);
        }}
        onBlur={({ target }) => typedIn(target) && onChange(typedIn(target))}
      />
      {messages}
    </>
  );
}

interface ColumnsInputProps extends Offer {
  readonly value: readonly string[];
  onChange(names: string[]): void;
}

/** The rest of a long list shows while the field has the focus. */
const MOST_SHOWN = 12;

export function ColumnsInput({ value, onChange, ...offer }: ColumnsInputProps): ReactNode {
  const [shared, messages] = usePicker({
    suitable: NOT_LIST,
    ...offer,
    placeholder: value.length ? undefined : offer.placeholder,
  });
  return (
    <>
      <Autocomplete
        {...shared}
        multiple
        filterSelectedOptions
        limitTags={MOST_SHOWN}
        value={[...value]}
        onChange={(_, names) => onChange(names)}
      />
      {messages}
    </>
  );
}

export function ColumnSetting({
  at,
  also,
  ...rest
}: Offer & FieldProps<string | undefined> & { optional?: boolean }): ReactNode {
  const { setting, value, problems, set } = useField(at);
  return (
    <ColumnInput
      {...rest}
      setting={setting}
      value={value as string | undefined}
      problems={problems}
      onChange={(name) => set(name, also?.(name))}
    />
  );
}

export function ColumnsSetting({ at, also, ...rest }: Offer & FieldProps<string[]>): ReactNode {
  const { setting, value = [], problems, set } = useField(at, true);
  return (
    <ColumnsInput
      {...rest}
      setting={setting}
      value={value as string[]}
      problems={problems}
      onChange={(names) => set(names.length ? names : undefined, also?.(names))}
    />
  );
}
