// A column for each value that is not among a Pivot's names.
import type { Cell, Column } from "../../schemas/column-types.ts";
import { append } from "../../engine/document/changes.ts";
import type { DiscoveredRows, Discovery } from "../../engine/graph/discovery.ts";
import { code, counted, listed, quote } from "../../engine/message-text.ts";
import { foldName, freeName, namesOf } from "../../engine/plan/column-names.ts";
import { ascending, literal } from "../../engine/plan/expressions.ts";
import { aggregate, filter, limit, type Plan, sort } from "../../engine/plan/steps.ts";
import type { Aggregate, NamedAggregate } from "../../engine/plan/windows.ts";
import { present, type Report } from "../../engine/validation/report.ts";
import { type CaseSettings, keysOf, quoteCell, shownKeys } from "../shared/keys.ts";
import { cellType, isInNone, isNamed, type Layout } from "./crosstab.ts";
import { headingOf, headingsOf, MOST_NAMES } from "./headings.ts";
import { asName } from "./new-names.ts";

interface Pivot {
  readonly settings: CaseSettings & { readonly prefix?: string };
  readonly source: Column;
  readonly layout: Layout;
  /** What each cell computes, over its own rows. */
  readonly cell: Aggregate;
  readonly cells: readonly NamedAggregate[];
}

const MOST_QUOTED = 3;

/** A heading that is taken gets a suffix, but never one that is another value's own heading. */
function freeHeadings(wanted: readonly string[], fixed: readonly string[]): string[] {
  const taken = new Set(fixed.map(foldName));
  const isFree = wanted.map((heading) => !taken.has(foldName(heading)) && taken.add(foldName(heading)));
  return wanted.map((heading, index) => {
    const name = isFree[index] ? heading : freeName(heading, taken);
    taken.add(foldName(name));
    return name;
  });
}

/** Until the rows of the present plan arrive, a value that has just been listed is still among them. */
function withoutListed(rows: DiscoveredRows, { cells, source, settings }: Pivot): Cell[] {
  const tests = new Set(cells.map(({ aggregate }) => JSON.stringify(aggregate.where)));
  const isListed = (value: Cell): boolean =>
    tests.has(JSON.stringify(isNamed(source, literal(value, source.type), settings)));
  return rows.map(([value = null]) => value).filter((value) => !isListed(value));
}

function extended<Checked extends Pivot>(
  pivot: Checked,
  rows: DiscoveredRows,
  report: Report,
): ReturnType<Discovery<Checked>["extend"]> {
  const { settings, source, layout, cell, cells } = pivot;
  const { prefix = "" } = settings;
  if (rows.length > MOST_NAMES) {
    const cause = `${quote(source.name)} has more than ${counted(MOST_NAMES, "value")} that are not among the names, and a Pivot adds no more columns than that`;
    report.at("newNames").error(`${cause}; group the values first, or set ${code("newNames")} to ${code("other")}.`);
    return { checked: pivot, columns: [] };
  }
  const values = withoutListed(rows, pivot);
  const fixed = namesOf(present([...layout.shownKeys, ...cells, layout.totalColumn]));
  if (fixed.length + values.length === 0)
    report.at("names").error("There are no rows to take names from, so there would be no columns; add a name.");

  // No name may hold a null character.
  const wanted = headingsOf(values).map((heading) => (prefix + heading).replaceAll("\0", "\ufffd"));
  const headings = freeHeadings(wanted, fixed);
  const added = values.map((value, index) => {
    const name = headings[index] as string;
    const where = isNamed(source, report.at("namesFrom").produces(literal(value, source.type)), settings);
    const isPlain = name === prefix + headingOf(value);
    return { name, value, isPlain, aggregate: report.at("valuesFrom").produces({ ...cell, where }) };
  });
  const renamed = added.filter(({ name }, index) => name !== wanted[index]);
  if (renamed.length) {
    const shown = renamed.slice(0, MOST_QUOTED).map(({ value, name }) => `${quoteCell(value)} is in ${quote(name)}`);
    const more = renamed.length > MOST_QUOTED ? [`so on for ${renamed.length - MOST_QUOTED} more`] : [];
    report.at("newNames").warn(`A heading that is taken gets a suffix, so ${listed([...shown, ...more])}.`);
  }
  return {
    checked: { ...pivot, cells: [...cells, ...added.map(({ name, aggregate }) => ({ name, aggregate }))] },
    columns: added.map(({ name, value, isPlain }) => ({
      name,
      listing: isPlain ? [append(["names"], asName(value, source))] : undefined,
    })),
  };
}

export function addedNames<Checked extends Pivot>(pivot: Checked, input: Plan): Discovery<Checked> {
  const { settings, source, layout, cell, cells } = pivot;
  const keys = keysOf([source], settings);
  const values = filter(aggregate(input, keys, shownKeys([source])), isInNone(cells));
  return {
    plan: limit(sort(values, keys.map(ascending)), MOST_NAMES + 1),
    type: cellType(cell, layout),
    listName: "names",
    listed: namesOf(cells),
    extend: (rows, report) => extended(pivot, rows, report),
  };
}
