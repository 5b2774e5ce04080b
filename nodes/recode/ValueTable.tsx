import Close from "@mui/icons-material/Close";
import NotInterested from "@mui/icons-material/NotInterested";
import { IconButton, TextField, ToggleButton, ToggleButtonGroup } from "@mui/material";
import { useQuery } from "@tanstack/react-query";
import { type ClipboardEvent, type ReactNode, useMemo, useState } from "react";
import type { Column } from "../../schemas/column-types.ts";
import { append, remove, set } from "../../engine/document/changes.ts";
import { valueAt } from "../../engine/document/json.ts";
import { counted, quote } from "../../engine/message-text.ts";
import { storedValue, typedText } from "../../engine/plan/typed-values.ts";
import { useForm, useHost, useProblems } from "../shared/form/context.tsx";
import { AddButton, HelpText, Line, Messages, share } from "../shared/form/layout.tsx";
import { MOST_VALUES, readValueCounts } from "./counts.ts";
import { withEntries } from "./map-edits.ts";
import type { Entry, RecodeSettings } from "./settings.ts";
import { SimilarValues } from "./similar/SimilarValues.tsx";
import { CellInput, pastedPairs, SmallTable, Spelling, usePaging } from "./table-parts.tsx";
import { type ListedValue, listedValues, searchForm, type ValueRow, valueRows } from "./value-rows.ts";

const PAGE_VALUES = 20;
const PROBLEMS_SHOWN = 3;
const NO_ENTRIES: readonly Entry[] = [];

const VIEWS = { all: "All", mapped: "Mapped", unmapped: "Not mapped" };
type View = keyof typeof VIEWS;

/** Past those that the form holds, a search of text asks the engine. */
function useRarerValues({ name, type }: Column, search: string, listed: readonly ListedValue[]): ListedValue[] {
  const enabled = listed.length === MOST_VALUES && type.kind === "text" && search !== "";
  const { data } = useQuery({ ...useHost().valuesQuery(name, search), enabled });
  const found = enabled ? data : undefined;
  return useMemo(() => {
    if (!found) return [];
    const known = new Set(listed.map(({ key }) => key));
    return listedValues(found.values, type).filter(({ key }) => !known.has(key));
  }, [found, listed, type]);
}

export function ValueTable({ settings, column }: { settings: RecodeSettings; column: Column }): ReactNode {
  const { map = NO_ENTRIES, otherwise } = settings;
  const { type } = column;
  const { change } = useForm();
  const { json, probed } = useHost();
  const problems = useProblems("map", true);
  const faulty = new Set(problems.map(({ path }) => Number(path.split(".")[1])));
  const [search, setSearch] = useState("");
  const [view, setView] = useState<View>("all");
  /** A row that is edited stays until the list is narrowed anew, even if it no longer belongs there. */
  const [edited, setEdited] = useState<ReadonlySet<string>>(new Set());

  const listed = useMemo(() => listedValues(readValueCounts(probed ?? []), type), [probed, type]);
  const isPartial = !!probed && probed.length > MOST_VALUES;
  const rarer = useRarerValues(column, search, listed);
  const all = useMemo(() => valueRows([...listed, ...rarer], map, type), [listed, rarer, map, type]);
  const unmapped = all.filter(({ index }) => index === undefined);
  const totals = { all: all.length, mapped: map.length, unmapped: unmapped.length };
  const wanted = searchForm(search);
  const fits = ({ folded, index }: ValueRow): boolean =>
    (view === "all" || (view === "mapped") === (index !== undefined)) &&
    (folded.includes(wanted) || (index !== undefined && searchForm(typedText(map[index]?.to)).includes(wanted)));
  const rows = all.filter((row) => fits(row) || edited.has(row.key));
  const paging = usePaging(rows.length, PAGE_VALUES);
  // As it is saved, with any keys that this release does not know.
  const saved = (valueAt(json, ["map"]) ?? []) as readonly Entry[];

  function narrow(text: string, chosen: View): void {
    setSearch(text);
    setView(chosen);
    setEdited(new Set());
    paging.show(0);
  }

  /** Without a new value, one of the data's has no entry. Any other keeps it, or its row would vanish. */
  function give({ key, value, index, count }: ValueRow, to: string | null | undefined, gesture?: string): void {
    setEdited(new Set(edited).add(key));
    if (index === undefined) return change([append(["map"], { from: storedValue(value, type.kind), to })], gesture);
    change([to === undefined && count ? remove(["map"], index) : set(["map", index, "to"], to)], gesture);
  }

  function paste(event: ClipboardEvent): void {
    const pairs = pastedPairs(event.clipboardData.getData("text"));
    if (!pairs) return;
    event.preventDefault();
    const given = pairs.filter(([from, to], index) => to !== "" && (index > 0 || from !== column.name));
    change([set(["map"], withEntries(saved, given, type))]);
    narrow("", "mapped");
  }

  const countWidth = Math.max(40, 8 + 8 * (listed[0]?.count ?? 0).toLocaleString("en").length);
  const fate = otherwise === undefined ? "stays as it is" : otherwise === null ? "null" : typedText(otherwise);
  return (
    <>
      <Line>
        <TextField
          type="search"
          data-setting="map"
          placeholder="Search or add…"
          value={search}
          sx={share()}
          slotProps={{ htmlInput: { "aria-label": "Search the values", spellCheck: false } }}
          onChange={({ target }) => narrow(target.value, view)}
          onPaste={paste}
        />
        {type.kind === "text" && <SimilarValues values={probed && listed} isPartial={isPartial} map={saved} />}
      </Line>
      <ToggleButtonGroup
        exclusive
        fullWidth
        size="small"
        aria-label="Values to show"
        value={view}
        onChange={(_, chosen: View | null) => chosen && narrow(search, chosen)}
      >
        {(Object.keys(VIEWS) as View[]).map((each) => (
          <ToggleButton key={each} value={each} sx={{ py: 0.25, fontSize: 12, whiteSpace: "nowrap" }}>
            {VIEWS[each]} {probed && totals[each].toLocaleString("en")}
          </ToggleButton>
        ))}
      </ToggleButtonGroup>
      <Messages problems={problems.slice(0, PROBLEMS_SHOWN)} />
      <SmallTable label="Values">
        <thead>
          <tr>
            <th>Value</th>
            <th className="count" style={{ width: countWidth }}>
              Rows
            </th>
            <th>Becomes</th>
            <td className="action" style={{ width: 26 }} />
          </tr>
        </thead>
        <tbody>
          {rows.slice(paging.first, paging.end).map((row) => {
            const { key, value, count, index } = row;
            const to = index === undefined ? undefined : map[index]?.to;
            const isAbsent = count === undefined && !!probed && !isPartial;
            return (
              <tr key={key} className={index === undefined ? undefined : "changed"}>
                <th scope="row">
                  <Spelling>{value}</Spelling>
                  {isAbsent && !faulty.has(index ?? -1) && <small>not in today's data</small>}
                </th>
                <td className="count">{count?.toLocaleString("en") ?? (isAbsent ? 0 : "")}</td>
                <td data-setting={index === undefined ? undefined : `map.${index}`}>
                  <CellInput
                    label={`New value for ${value}`}
                    value={typedText(to)}
                    placeholder={index === undefined ? fate : to === null ? "null" : to === "" ? "empty text" : ""}
                    isFaulty={faulty.has(index ?? -1)}
                    onType={(text) => give(row, text || undefined, `map.${key}`)}
                    onPaste={paste}
                  />
                </td>
                <td className="action">
                  {index === undefined ? (
                    <IconButton aria-label={`Make ${value} null`} title="Make it null" onClick={() => give(row, null)}>
                      <NotInterested sx={{ "tr:not(:hover, :focus-within) &": { opacity: 0 } }} />
                    </IconButton>
                  ) : (
                    <IconButton aria-label={`Unmap ${value}`} onClick={() => change([remove(["map"], index)])}>
                      <Close />
                    </IconButton>
                  )}
                </td>
              </tr>
            );
          })}
        </tbody>
      </SmallTable>
      {rows.length === 0 && <HelpText>{probed ? "No values to show." : "The values are not counted yet."}</HelpText>}
      {paging.control}
      {search !== "" && !all.some(({ value }) => value === search) && (
        <Line>
          <AddButton onClick={() => change([set(["map"], withEntries(saved, [[search, search]], type))])}>
            Add {quote(search)}
          </AddButton>
        </Line>
      )}
      {isPartial && <HelpText>Only the {counted(MOST_VALUES, "commonest value")} are listed.</HelpText>}
    </>
  );
}
