import { z } from "zod";
import { type Column, scalarKind } from "../../schemas/column-types.ts";
import { names, numeric } from "../../schemas/json.ts";
import { set } from "../../engine/document/changes.ts";
import type { ValueColumn } from "../../engine/graph/discovery.ts";
import { defineNode, ONE_INPUT, ONE_OUTPUT } from "../../engine/graph/node-definition.ts";
import { present, type Report } from "../../engine/validation/report.ts";
import { canConvert, conversionTarget, noConversion } from "../../engine/plan/conversions.ts";
import { type Expression, kept, ref } from "../../engine/plan/expressions.ts";
import { project } from "../../engine/plan/steps.ts";
import { MAX_SCALE } from "../../engine/plan/type-rules.ts";
import { capitalised, counted, listed, quote } from "../../engine/message-text.ts";
import { ANY, checkColumn, checkColumns, NewNames } from "../shared/columns.ts";

const picked = z.object({
  column: z.string().optional(),
  name: z.string().optional(),
  type: scalarKind.optional(),
  scale: numeric.optional(),
});
const settings = z.object({
  columns: z.array(picked).optional(),
  keepOthers: z.boolean().optional(),
  drop: names.optional(),
});
type Picked = z.infer<typeof picked>;
export type SelectSettings = z.infer<typeof settings>;

/** With nothing picked, "drop" can only mean that the rest stay. */
export const keepsOthers = ({ keepOthers, columns = [], drop = [] }: SelectSettings): boolean =>
  keepOthers ?? (columns.length === 0 && drop.length > 0);

function checkConversion(column: Column, { type: kind, scale }: Picked, report: Report): Expression | undefined {
  if (!kind) return ref(column);
  if (scale !== undefined && !(Number.isInteger(scale) && scale >= 0 && scale <= MAX_SCALE))
    return report
      .at("scale")
      .error(`The number of places must be a whole number from 0 to ${MAX_SCALE}, not ${scale}.`);
  const type = conversionTarget(column.type, kind, scale);
  if (canConvert(column.type, type))
    return report.at("type").produces<Expression>({
      kind: "convert",
      type,
      value: ref(column),
      rounds: false,
      blame: { column: column.name },
    });
  return report.at("type").error(noConversion(column.name, column.type, type));
}

const MOST_QUOTED = 3;

/** Whoever picks a Pivot's values would miss a new one, which still counts in its totals. */
function warnOfLeftOut(columns: readonly ValueColumn[], { columns: picks = [] }: SelectSettings, report: Report): void {
  const isPicked = ({ name }: ValueColumn): boolean => picks.some(({ column }) => column === name);
  for (const maker of new Set(columns.map(({ node }) => node))) {
    const own = columns.filter(({ node }) => node === maker);
    const lost = own.filter((column) => !column.isListed && !isPicked(column)).map(({ name }) => quote(name));
    if (lost.length === 0 || !own.some(isPicked)) continue;
    const more = lost.length > MOST_QUOTED ? [`${lost.length - MOST_QUOTED} more`] : [];
    const values = lost.length > 1 ? "new values" : "a new value";
    report.found("warning", {
      path: "",
      message: `This leaves out ${listed([...lost.slice(0, MOST_QUOTED), ...more])}, which ${maker} adds for ${values} in its rows; keep the other columns to have ${lost.length > 1 ? "them" : "it"}.`,
      fix: { kind: "change", label: "Keep the other columns", changes: [set(["keepOthers"], true)] },
    });
  }
}

export default defineNode({
  title: "Select",
  group: "Transform",
  prominence: 2,
  summary: "Pick, order, rename and convert columns",
  keywords: ["rename", "drop", "remove columns", "reorder", "cast", "type"],
  inputs: ONE_INPUT,
  outputs: ONE_OUTPUT,
  settings,

  validate(settings, { columns, report, valueColumns }) {
    const { columns: picks = [], drop = [] } = settings;
    const mentioned = new Set([...picks.map(({ column }) => column), ...drop]);
    const others = keepsOthers(settings) ? columns.filter(({ name }) => !mentioned.has(name)) : [];
    const names = new NewNames(others);
    const values = picks.map((item, index) => {
      const place = report.at("columns", index);
      const column = checkColumn(item.column, columns, place.at("column"));
      if (column && drop.includes(column.name))
        place.at("column").error(`${quote(column.name)} is both picked and dropped.`);
      const value = column && checkConversion(column, item, place);
      const name = column && names.claim(item.name ?? column.name, place.at("name"));
      return value && name ? { name, value } : undefined;
    });
    checkColumns(drop, columns, report.at("drop"), ANY);
    if (!keepsOthers(settings)) warnOfLeftOut(valueColumns?.() ?? [], settings, report);
    if (picks.length + others.length === 0) report.at("columns").error("Keep at least one column.");
    return [...present(values), ...others.map(kept)];
  },

  compile: (values, { input }) => ({ outputs: [project(input, values)] }),

  describe(settings) {
    const picks = (settings.columns ?? []).map(({ column = "…", name }) => (name ? `${column} as ${name}` : column));
    const keeping = keepsOthers(settings) ? [...picks, picks.length ? "the rest" : "all"] : picks;
    return capitalised(`keep ${listed(keeping)}${settings.drop?.length ? ` but ${listed(settings.drop)}` : ""}`);
  },
  describeForLog: ({ columns = [], drop = [] }) =>
    `Select ${counted(columns.length, "column")} and drop ${drop.length}`,
});
