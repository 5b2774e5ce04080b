// What is said where stacked files have different columns: a renamed one is a question, and a missing one a warning.
import { EVERY_SHEET, type PartSummary } from "../../../../schemas/files.ts";
import { groupedBy } from "../../../grouping.ts";
import { capitalised, code, quote, someOf } from "../../../message-text.ts";
import { foldName } from "../../../plan/column-names.ts";
import { question } from "../../../validation/questions.ts";
import type { Loading } from "../loading.ts";
import { type Part, partsWithRows } from "../stacking/stack.ts";
import { declaring } from "./value-questions.ts";

const MOST_IN_DETAILS = 3;
const MOST_REMEDIES = 6;

/** A note beside a table makes a column without a name, which nothing was renamed to. */
const namesIn = ({ columns }: Part): string[] =>
  columns.filter(({ isUnnamed }) => !isUnnamed).map(({ header }) => header);

function without(names: readonly string[], others: readonly string[]): string[] {
  const folded = new Set(others.map(foldName));
  return names.filter((name) => !folded.has(foldName(name)));
}

export function summariesOf(parts: readonly Part[]): PartSummary[] {
  const withRows = partsWithRows(parts);
  const first = withRows[0] ? namesIn(withRows[0]) : [];
  return parts.map((part) => {
    const { file, sheet, fault } = part;
    const names = withRows.includes(part) ? namesIn(part) : first;
    const [lacks, adds] = [without(first, names), without(names, first)];
    return { file: file.name, sheet, rowCount: fault ? 0 : part.rowCount, lacks, adds, fault };
  });
}

function askRenamed(earlier: Part, later: Part, alike: readonly Part[], { spec, report }: Loading): void {
  const [lacks, adds] = [without(namesIn(earlier), namesIn(later)), without(namesIn(later), namesIn(earlier))];
  // Columns that were renamed together most likely kept their order.
  const pairs = lacks.length === adds.length ? lacks.map((name, index) => [name, adds[index] ?? ""] as const) : [];
  const others = lacks
    .flatMap((name) => adds.map((other) => [name, other] as const))
    .filter(([name, other]) => !pairs.some((pair) => pair[0] === name && pair[1] === other));
  const remedies = [...pairs, ...others].slice(0, MOST_REMEDIES).map(([name, other]) => {
    // The name that the settings know is the one that later nodes use.
    const [kept, mapped] =
      spec.columns?.some((each) => each.name === other) && !spec.columns.some((each) => each.name === name)
        ? [other, name]
        : [name, other];
    const from = [spec.columns?.find((each) => each.name === kept)?.from ?? [], mapped].flat();
    const changes = declaring(spec, kept, { from: from.length > 1 ? from : mapped });
    return {
      kind: "change",
      label: `${quote(mapped)} is ${quote(kept)}`,
      gives: `both are read as one column, ${quote(kept)}`,
      changes,
    } as const;
  });
  const [lacked, added] = [someOf(lacks.map(quote), undefined, "or"), someOf(adds.map(quote))];
  const asked = question({
    setting: "missingColumns",
    title: "Has a column been renamed?",
    cause: `${capitalised(later.label)} has ${added} but no ${lacked}, unlike ${earlier.label}`,
    details: [
      ...(alike.length
        ? [
            `The same holds for ${someOf(
              alike.map(({ label }) => label),
              MOST_IN_DETAILS,
            )}.`,
          ]
        : []),
      ...(spec.sheet === EVERY_SHEET ? ["To leave a sheet out, such as a summary, hide it in the workbook."] : []),
    ],
    otherwise: `name the new header in the ${code("from")} of its entry in ${code("columns")}`,
    answers: [{ value: "null", label: "They are different columns", gives: "each is null in the files that lack it" }],
    remedies,
  });
  report.found("error", asked);
}

export function decideMissingColumns(parts: readonly Part[], loading: Loading): void {
  if (loading.spec.missingColumns) return;
  const byHeader = groupedBy(partsWithRows(parts), (part) => JSON.stringify(namesIn(part).map(foldName).sort()));
  const kinds = [...byHeader.values()].flatMap(([part, ...alike]) =>
    part ? { part, alike, names: namesIn(part) } : [],
  );
  for (const [index, later] of kinds.entries()) {
    const earlier = kinds
      .slice(0, index)
      .find(({ names }) => without(names, later.names).length && without(later.names, names).length);
    if (earlier) return askRenamed(earlier.part, later.part, later.alike, loading);
  }
  const widest = kinds.reduce<readonly string[]>((most, { names }) => (names.length > most.length ? names : most), []);
  for (const { part, alike, names } of kinds) {
    const lacked = without(widest, names).map(quote);
    const labels = capitalised(someOf([part, ...alike].map(({ label }) => label)));
    if (lacked.length)
      loading.report
        .at("missingColumns")
        .warn(
          `${labels} ${alike.length ? "have" : "has"} no ${someOf(lacked, undefined, "or")}, as other files do, so those rows get null there; set ${code("missingColumns")} to ${code("null")} to confirm that.`,
        );
  }
}
