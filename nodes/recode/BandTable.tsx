import Close from "@mui/icons-material/Close";
import { Button, IconButton } from "@mui/material";
import { type ClipboardEvent, Fragment, type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import type { Change } from "../../schemas/changes.ts";
import type { Column } from "../../schemas/column-types.ts";
import type { Problem } from "../../schemas/problem.ts";
import { set } from "../../engine/document/changes.ts";
import { valueAt } from "../../engine/document/json.ts";
import { storedValue, typedText } from "../../engine/plan/typed-values.ts";
import { useForm, useHost, useProblems } from "../shared/form/context.tsx";
import { afterRender, enter } from "../shared/form/focus.ts";
import { AddButton, HelpText, Line, Messages } from "../shared/form/layout.tsx";
import { type Banding, labelled, nextBound, rangeText, relabelled, suggestedBounds } from "./band-suggestions.ts";
import { ascending, boundOf, boundType, checkBounds } from "./bands.ts";
import { readBandCounts } from "./counts.ts";
import type { Band, RecodeSettings } from "./settings.ts";
import { CellInput, pastedPairs, SmallTable, usePaging } from "./table-parts.tsx";

const PAGE_BANDS = 25;
const PROBLEMS_SHOWN = 3;

const saving = ({ bands, otherwise }: Banding): Change[] => [set(["bands"], bands), set(["otherwise"], otherwise)];

export function BandTable({ settings, column }: { settings: RecodeSettings; column: Column }): ReactNode {
  const { bands = [], otherwise } = settings;
  const { change } = useForm();
  const { json, probed, amend } = useHost();
  const problems = [...useProblems("bands", true), ...useProblems("otherwise")];
  const faulty = new Set(problems.map(({ path }) => path));
  const paging = usePaging(bands.length, PAGE_BANDS);
  const type = boundType(column, bands);
  const bounds = checkBounds(bands, column);
  const found = probed && readBandCounts(probed);
  const suggested = found?.extent && labelled(suggestedBounds(found.extent, type), type);

  // A column without bands starts from some that suit it, but not again once the user has removed them all.
  const wantsBands = useRef(bands.length === 0);
  const fill = useEffectEvent(() => {
    if (wantsBands.current && bands.length === 0 && suggested) amend(saving(suggested));
    wantsBands.current = false;
  });
  useEffect(() => {
    if (probed) fill();
  }, [probed]);

  function edit(work: (bands: readonly Band[]) => Band[], gesture?: string): void {
    // As they are saved, with any keys that this release does not know.
    const saved = (valueAt(json, ["bands"]) ?? []) as readonly Band[];
    change(saving(relabelled({ bands: saved, otherwise }, type, work)), gesture);
  }

  function paste(event: ClipboardEvent, index: number): void {
    const pairs = pastedPairs(event.clipboardData.getData("text"));
    if (!pairs) return;
    event.preventDefault();
    const rows = pairs.map(([upTo, to]) => ({ upTo: storedValue(upTo, type.kind), to: to || undefined }));
    const hasHeader = rows.length > 1 && !boundOf(rows[0]?.upTo, type);
    edit((all) => [...all.slice(0, index), ...rows.slice(Number(hasHeader))]);
  }

  const limited = bands.filter(({ upTo }) => boundOf(upTo, type));
  const sorted = ascending(limited, type);
  // Sorting does not mend a bound that is repeated.
  const stray = limited.find((band, index) => band !== sorted[index] && sorted.indexOf(band) < index);

  function sort(moved: Band, table: Element | null): void {
    const place = sorted.indexOf(moved);
    edit((all) => ascending(all, type));
    paging.show(place);
    const setting = `bands.${place}.upTo`;
    afterRender(() => enter(table?.querySelector<HTMLElement>(`[data-setting="${setting}"] input`) ?? undefined));
  }

  const bandOf = ({ path }: Problem): number => Number(path.split(".")[1]);
  const isOnPage = (problem: Problem): boolean => bandOf(problem) >= paging.first && bandOf(problem) < paging.end;

  function problemRow(own: readonly Problem[]): ReactNode {
    if (own.length === 0) return null;
    return (
      <tr className="problems">
        <td colSpan={4}>
          <Messages problems={own.slice(0, PROBLEMS_SHOWN)} />
          {stray && own.some(({ path }) => path === `bands.${bands.indexOf(stray)}.upTo`) && (
            <Button
              variant="outlined"
              sx={{ my: 0.5, py: 0 }}
              onClick={({ currentTarget }) => sort(stray, currentTarget.closest("table"))}
            >
              Sort the bands
            </Button>
          )}
        </td>
      </tr>
    );
  }

  const countAt = (index: number): string => (found ? (found.counts.get(index) ?? 0).toLocaleString("en") : "…");
  const limitBefore = (index: number): Band["upTo"] => bands.findLast((_, each) => each < index && bounds[each])?.upTo;

  return (
    <>
      <SmallTable label="Bands">
        <thead>
          <tr>
            <th>Up to and including</th>
            <th>Becomes</th>
            <th className="count" style={{ width: 62 }}>
              Rows
            </th>
            <td className="action" style={{ width: 26 }} />
          </tr>
        </thead>
        <tbody style={{ verticalAlign: "baseline" }}>
          {bands.slice(paging.first, paging.end).map(({ upTo, to }, down) => {
            const index = paging.first + down;
            const name = `band ${index + 1}`;
            return (
              <Fragment key={index}>
                <tr>
                  <td data-setting={`bands.${index}.upTo`}>
                    <CellInput
                      label={`End of ${name}`}
                      value={typedText(upTo)}
                      isFaulty={faulty.has(`bands.${index}.upTo`)}
                      onPaste={(event) => paste(event, index)}
                      onType={(text) => {
                        const typed = text ? storedValue(text, type.kind) : undefined;
                        edit((all) => all.with(index, { ...all[index], upTo: typed }), `bands.${index}.upTo`);
                      }}
                    />
                    <small>{(bounds[index] && rangeText(limitBefore(index), upTo, type)) ?? "\u00a0"}</small>
                  </td>
                  <td data-setting={`bands.${index}.to`}>
                    <CellInput
                      label={`Label of ${name}`}
                      value={typedText(to)}
                      placeholder={to === null ? "null" : undefined}
                      isFaulty={faulty.has(`bands.${index}.to`)}
                      onType={(text) => change([set(["bands", index, "to"], text || undefined)], `bands.${index}.to`)}
                    />
                  </td>
                  <td className="count">{bounds[index] && countAt(index)}</td>
                  <td className="action">
                    <IconButton
                      aria-label={`Remove ${name}`}
                      sx={{ verticalAlign: "middle" }}
                      onClick={() => edit((all) => all.toSpliced(index, 1))}
                    >
                      <Close />
                    </IconButton>
                  </td>
                </tr>
                {problemRow(problems.filter((problem) => bandOf(problem) === index))}
              </Fragment>
            );
          })}
          <tr>
            <th scope="row">{rangeText(limitBefore(bands.length), undefined, type) ?? "Any value"}</th>
            <td data-setting="otherwise">
              <CellInput
                label="Label of the last band"
                value={typedText(otherwise)}
                placeholder={otherwise === null ? "null" : "stays as it is"}
                isFaulty={faulty.has("otherwise")}
                onType={(text) => change([set(["otherwise"], text || undefined)], "otherwise")}
              />
            </td>
            <td className="count">{countAt(bands.length)}</td>
            <td />
          </tr>
          {problemRow(problems.filter((problem) => !isOnPage(problem)))}
        </tbody>
      </SmallTable>
      {paging.control}
      <Line>
        <AddButton
          onClick={() => {
            edit((all) => [...all, { upTo: nextBound(all, type) }]);
            paging.show(bands.length);
          }}
        >
          Add band
        </AddButton>
        <Button disabled={!suggested} onClick={() => suggested && change(saving(suggested))}>
          Suggest bands
        </Button>
      </Line>
      {found?.extent && (
        <HelpText>
          The values run from {found.extent[0]} to {found.extent[1]}.
        </HelpText>
      )}
    </>
  );
}
