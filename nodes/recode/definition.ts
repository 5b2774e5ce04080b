import type { Column } from "../../schemas/column-types.ts";
import { defineNode, ONE_INPUT, ONE_OUTPUT } from "../../engine/graph/node-definition.ts";
import { cellText } from "../../engine/insights/tracing/wording/phrases.ts";
import { code, counted } from "../../engine/message-text.ts";
import { asText } from "../../engine/plan/conversions.ts";
import { type Expression, firstOf, isPresent, kept, ref } from "../../engine/plan/expressions.ts";
import { type Plan, project } from "../../engine/plan/steps.ts";
import { isEmpty, TEXT, withoutCaveat } from "../../engine/plan/type-rules.ts";
import type { Report } from "../../engine/validation/report.ts";
import { checkColumn, MEASURE, NewNames, NOT_LIST } from "../shared/columns.ts";
import { banded, branchesOf, checkBounds } from "./bands.ts";
import { bandCountsPlan, valueCountsPlan } from "./counts.ts";
import { checkNewValue, type RecodeSettings, settings } from "./settings.ts";
import { checkMap, mapped } from "./value-map.ts";

/** Gives the input with any working columns, and the new value over those rows. */
type Recoding = (input: Plan) => [Plan, Expression];

function checkRecoding({ map, bands, otherwise }: RecodeSettings, column: Column, report: Report): Recoding {
  // Looking a value up makes no key of it, so its caveat does not matter.
  const value = ref({ ...column, type: withoutCaveat(column.type) });
  const unmatched =
    otherwise === undefined
      ? report.at("otherwise").produces(asText(value))
      : firstOf(TEXT, [[isPresent(value), checkNewValue(otherwise, report.at("otherwise")) ?? value]]);
  if (!bands) {
    const replacements = checkMap(map ?? [], column, report.at("map"));
    return (input) => mapped(input, value, replacements, unmatched);
  }
  const bounds = checkBounds(bands, column, report.at("bands"));
  const labels = bands.map(({ to }, index) => checkNewValue(to, report.at("bands", index, "to")));
  return (input) => [input, banded(value, isEmpty(column.type) ? [] : branchesOf(bounds, labels), unmatched)];
}

function checkName(name: string, source: Column | undefined, columns: readonly Column[], report: Report): void {
  const replaced = source?.name === name ? source : undefined;
  new NewNames(columns.filter((column) => column !== replaced)).claim(name, report);
  // To go on replacing the column, the name must follow it.
  if (replaced) report.mention({ kind: "column", name, column: replaced });
}

export default defineNode({
  title: "Recode",
  group: "Transform",
  summary: "Replace a column's values, or sort them into bands",
  keywords: [
    ...["map values", "value mapper", "replace", "find replace", "cell replacer", "switch", "categorise", "categorize"],
    ...["bands", "bins", "buckets", "number range", "numeric binner", "tile", "cluster", "clean"],
  ],
  inputs: ONE_INPUT,
  outputs: ONE_OUTPUT,
  settings,

  validate(settings, { columns, report }) {
    const { map, bands } = settings;
    const suits = checkColumn(settings.column, columns, report.at("column"), bands && !map ? MEASURE : NOT_LIST);
    // As the input has it, since a column without values may be given bands of any type.
    const column = suits && columns.find(({ name }) => name === suits.name);
    if (settings.name !== undefined) {
      const source = columns.find(({ name }) => name === settings.column);
      checkName(settings.name, source, columns, report.at("name"));
    }
    if (map && bands)
      return report
        .at("bands")
        .error(`Give ${code("map")} or ${code("bands")}, not both; a second Recode can do the other.`);
    if (!map && !bands) return report.at("map").error(`Give the new values, in ${code("map")} or ${code("bands")}.`);
    if (bands?.length === 0) return report.at("bands").error("Add at least one band.");
    return (
      column && {
        name: settings.name ?? column.name,
        source: column.name,
        hasBands: !!bands,
        recoding: checkRecoding(settings, column, report),
      }
    );
  },

  compile({ name, source, hasBands, recoding }, { input }) {
    const [rows, value] = recoding(input);
    const columns = input.columns.map(kept);
    const place = columns.findIndex((column) => column.name === name);
    return {
      outputs: [project(rows, place < 0 ? [...columns, { name, value }] : columns.with(place, { name, value }))],
      wording({ column, cells, inputs: [own] }) {
        if (column !== name) return undefined;
        const old = own?.first?.cells.get(source);
        if (old === cells.get(name)) return `Left as it was in ${source}.`;
        return `The ${hasBands ? "band" : "new value"} for ${source}, which was ${cellText(old)}.`;
      },
    };
  },

  probe({ column: name, bands }, [input]) {
    const column = input.columns.find((each) => each.name === name);
    if (!column || !(bands ? MEASURE : NOT_LIST).accepts(column.type)) return undefined;
    return bands ? bandCountsPlan(input, column, bands) : valueCountsPlan(input, column);
  },

  describe({ column = "…", name = column, map = [], bands, otherwise }) {
    const recoded = bands
      ? `${column} in ${counted(bands.length + (otherwise === undefined ? 0 : 1), "band")}`
      : `Replace ${counted(map.filter(({ from, to }) => from !== to).length, "value")} of ${column}`;
    return name === column ? recoded : `${recoded}, as ${name}`;
  },
  describeForLog: ({ map = [], bands }) =>
    bands ? `Recode by ${counted(bands.length, "band")}` : `Recode ${counted(map.length, "value")}`,
});
