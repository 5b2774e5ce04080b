// A row's way down in words, with the input rows of each link.
import type { Cell, Column } from "../../schemas/column-types.ts";
import type { Explainer } from "../../engine/graph/node-insights.ts";
import { counted, listed } from "../../engine/message-text.ts";
import { namesOf } from "../../engine/plan/column-names.ts";
import { type Expression, literal, ref, test } from "../../engine/plan/expressions.ts";
import type { RowReader } from "../../engine/plan/row-reader.ts";
import { filter, join, keep, limit, type Plan, selected, unnest, withWindows } from "../../engine/plan/steps.ts";
import { present } from "../../engine/validation/report.ts";
import { rowsText } from "../shared/odd-rows.ts";
import type { Links } from "./links.ts";
import { PRODUCT_PLACES } from "./products.ts";
import type { Hierarchy } from "./settings.ts";
import { linkText, memberText } from "./wording.ts";

interface Link {
  readonly parent: Cell;
  readonly child: Cell;
  readonly rows: readonly string[];
  /** Those that are added up. */
  readonly quantities: readonly Cell[];
}

/** Of a longer way, only this many links at each end are spelled out. */
const SHOWN_AT_ENDS = 3;

function shortened(parts: readonly string[], gap: (count: number) => string): readonly string[] {
  const hidden = parts.length - 2 * SHOWN_AT_ENDS;
  return hidden > 1 ? parts.toSpliced(SHOWN_AT_ENDS, hidden, gap(hidden)) : parts;
}

const withoutZeros = (number: string): string => (/^-?\d+\.\d+$/.test(number) ? number.replace(/\.?0+$/, "") : number);

/** `path` is one output row. */
async function linksAlong(reader: RowReader, path: Plan, links: Links, { repeats }: Hierarchy): Promise<Link[]> {
  const list = path.columns.filter(({ name }) => name === "path");
  const [items] = unnest(keep(path, list), list);
  const below = ref(items.columns[0] as Column);
  const [steps, [above]] = withWindows(items, { partitionBy: [], orderBy: [] }, [
    { kind: "offset", value: below, offset: -1 },
  ]);
  const { parent, child, row, quantity } = links;
  const on = [
    { left: above, right: parent },
    { left: below, right: child },
  ];
  const found = join(steps, await reader.reusable(links.rows), { how: "inner", on });
  const cells = await reader.cells(selected(found, "value", present([child, parent, row, quantity]))[0]);
  // No member is on a path twice.
  const byChild = new Map<Cell, Cell[][]>(cells.map(([member = null]) => [member, []]));
  for (const each of cells) byChild.get(each[0] ?? null)?.push(each);
  return [...byChild].map(([member, rows]) => {
    const quantities = rows.map((each) => each[3] ?? null);
    return {
      child: member,
      parent: rows[0]?.[1] ?? null,
      rows: rows.map((each) => each[2] ?? ""),
      quantities: repeats === "once" ? [...new Set(quantities)] : quantities,
    };
  });
}

function productText(way: readonly Link[], product: Cell): string {
  const factors = way.map(({ quantities }) => {
    const terms = shortened(
      quantities.map((each) => withoutZeros(each ?? "null")),
      () => "…",
    );
    return terms.length > 1 && way.length > 1 ? `(${terms.join(" + ")})` : terms.join(" + ");
  });
  const [sum, result] = [shortened(factors, () => "…").join(" × "), withoutZeros(product ?? "null")];
  const isFull = result.split(".")[1]?.length === PRODUCT_PLACES;
  return sum === result ? result : `${sum} = ${result}${isFull ? `, to ${PRODUCT_PLACES} places` : ""}`;
}

/** The rows in which a member is a child, or else those in which it is a parent. */
async function rowsNaming(reader: RowReader, member: Cell, links: Links): Promise<Plan> {
  const rows = await reader.reusable(links.rows);
  const having = (end: Expression): Plan =>
    selected(filter(rows, test("equal", end, literal(member, end.type))), "value", [links.row])[0];
  const isChild = (await reader.cachedRows(limit(having(links.child), 1))).length > 0;
  return having(isChild ? links.child : links.parent);
}

export const explainerOf = (output: Plan, links: Links, hierarchy: Hierarchy): Explainer => ({
  columns: namesOf(output.columns),
  async explain({ row, column, cells }, reader) {
    const name = (member: Cell | undefined): string => memberText(member, hierarchy.type);
    const [top, bottom] = [name(cells.get("ancestor")), name(cells.get("descendant"))];
    const isProduct = column === "quantity";
    const columns = namesOf(present([hierarchy.child, hierarchy.parent, isProduct ? hierarchy.quantity : undefined]));
    if (cells.get("depth") === "0") {
      const rows = await rowsNaming(reader, cells.get("ancestor") ?? null, links);
      const sentence = `This is ${top} itself, ${isProduct ? "which counts as 1" : "at depth 0"}, so that a roll-up includes its own values.`;
      return { sentence, sources: [{ input: 0, rows, columns: columns.slice(0, 2) }] };
    }
    const way = await linksAlong(reader, limit(await reader.reusable(output), 1, row - 1), links, hierarchy);
    const parts = way.map((link, index) => linkText(name(link.child), name(link.parent), rowsText(link.rows), index));
    const words = listed(shortened(parts, (count) => counted(count, "more link")));
    const sentence = isProduct
      ? `The quantity of ${bottom} in one ${top} is ${productText(way, cells.get(column) ?? null)} this way: ${words}.`
      : `${way.length > 1 ? `${bottom} is ${counted(way.length, "level")} below ${top}: ` : ""}${words}.`;
    return { sentence, sources: [{ input: 0, rows: way.flatMap(({ rows }) => rows.map(Number)), columns }] };
  },
});
