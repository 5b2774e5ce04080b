// A page of exactly the rows that a full run would give, computed from as few rows as will do.
import type { Cell } from "../../schemas/column.ts";
import { serverOf } from "../backends/placement.ts";
import type { StoredRows } from "../insights/row-reader.ts";
import { allOf, anyOf, type Expression, literal, ref, test, TRUE, whole } from "../plan/expressions.ts";
import {
  type Chain,
  chainOf,
  chainOver,
  passedThrough,
  type RowPreservingStep,
  unusedName,
} from "../plan/row-preserving-chains.ts";
import { mapInputs } from "../plan/step-kinds.ts";
import { aggregate, filter, join, keep, limit, type Plan, project, window } from "../plan/steps.ts";
import { INTEGER } from "../plan/types.ts";
import { hasWideList, listSize, wantedRows } from "../plan/wide-lists.ts";
import type { Results } from "./results.ts";

export interface Slice {
  readonly offset: number;
  readonly limit: number;
}

export interface PagingLimits {
  /** Up to this many rows, computing them all is as quick, and serves every later page. */
  readonly fewRows: number;
  /** Past this share of the rows, a page's partitions are not worth picking out. */
  readonly largestShare: number;
}

const USUAL_LIMITS: PagingLimits = { fewRows: 20_000, largestShare: 0.125 };
const MOST_KEYS = 1000;
const GLANCE = 0.05;
/** In one page, which has to pass through the browser. */
const MOST_LISTED_VALUES = 25_000_000;

const sliced = (plan: Plan, slice: Slice): Plan => limit(plan, slice.limit, slice.offset);

function isAmong(key: Expression, cells: readonly Cell[]): Expression {
  const values = [...new Set(cells)].filter((cell) => cell !== null).sort();
  return anyOf([
    ...(values.length ? [test("in", key, ...values.map((cell) => literal(cell, key.type)))] : []),
    ...(cells.includes(null) ? [test("is_null", key)] : []),
  ]);
}

/** The partitions that the page's rows are in, when they are few. They are kept, so the next edit starts from them. */
async function partitionsOf(
  results: Results,
  base: StoredRows,
  numbered: Plan,
  keys: readonly Expression[],
  slice: Slice,
  { largestShare }: PagingLimits,
): Promise<Plan | undefined> {
  if (keys.length === 0 || slice.limit > MOST_KEYS) return undefined;
  const found = await results.cachedRows(
    project(
      sliced(base.rows, slice),
      keys.map((value, index) => ({ name: `key${index}`, value })),
    ),
  );
  const isNeeded = allOf(
    keys.map((key, index) =>
      isAmong(
        key,
        found.map((row) => row[index] ?? null),
      ),
    ),
  );
  async function areMany(among: number): Promise<boolean> {
    const needed = filter(limit(base.rows, among), isNeeded);
    const count = aggregate(needed, [], [{ name: "rows", aggregate: { function: "count", value: TRUE } }]);
    return Number((await results.firstRow(count))?.[0]) > among * largestShare;
  }
  // Both strategies are exact, so a count over the first rows may choose between them.
  if ((await areMany(Math.ceil(base.rowCount * GLANCE))) && (await areMany(base.rowCount))) return undefined;
  return (await results.stored(filter(numbered, isNeeded))).rows;
}

/** The columns that are the base's own, and the plan for the rest; none when either would be empty. */
function split(plan: Plan, chain: Chain): { own: ReturnType<typeof passedThrough>; computed: Plan } | undefined {
  const own = passedThrough(chain);
  const rest = plan.columns.filter(({ name }) => !own.some((each) => each.name === name));
  return own.length > 0 && rest.length > 0 ? { own, computed: keep(plan, rest) } : undefined;
}

/** Computes only the new columns, once, for every row. Any page is then those beside the base's own. */
async function besideBase(results: Results, plan: Plan, chain: Chain, base: StoredRows, slice: Slice): Promise<Plan> {
  const parts = split(plan, chain);
  if (!parts) return sliced((await results.stored(plan)).rows, slice);
  const { own, computed } = parts;
  const { rows } = await results.stored(computed);
  const [left, right] = [unusedName(plan, "_left"), unusedName(plan, "_right")];
  const on = [{ left: ref({ name: left, type: INTEGER }), right: ref({ name: right, type: INTEGER }) }];
  const given = numberedAs(project(sliced(base.rows, slice), own), left);
  return keep(join(given, numberedAs(sliced(rows, slice), right), { how: "inner", on }), plan.columns);
}

const overRows = (links: readonly RowPreservingStep[], rows: Plan): Plan =>
  links.reduce((input, link) => mapInputs(link, () => input) as Plan, rows);

const numberedAs = (plan: Plan, name: string): Plan =>
  window(plan, { partitionBy: [], orderBy: [] }, [{ name, call: { kind: "ranking", function: "row_number" } }]);

export async function pageOf(results: Results, plan: Plan, slice: Slice, limits = USUAL_LIMITS): Promise<StoredRows> {
  const server = serverOf(plan);
  if (server) {
    const page = await results.fetched(sliced(plan, slice), server);
    // A short page is the last, which saves counting.
    const isLast = page.rowCount < slice.limit && (page.rowCount > 0 || slice.offset === 0);
    return { ...page, rowCount: isLast ? slice.offset + page.rowCount : (await results.stored(plan)).rowCount };
  }

  const chain = chainOf(plan, (step) => results.isStored(step));
  const { steps, keys } = chain;
  const base = await results.stored(chain.base);
  const { rowCount } = base;
  const top = steps.findLast((link) => link.kind === "window");
  const isLazy = top && hasWideList(top);
  if (rowCount <= limits.fewRows && !isLazy)
    return { rows: sliced((await results.stored(plan)).rows, slice), rowCount };

  const computed = split(plan, chain)?.computed;
  if (computed && results.isStored(computed))
    return { rows: await besideBase(results, plan, chain, base, slice), rowCount };

  if (!keys) return { rows: await results.executablePlan(overRows(steps, sliced(base.rows, slice))), rowCount };

  const id = { kind: "column", name: unusedName(plan, "_row"), type: INTEGER } as const;
  const numbered = numberedAs(base.rows, id.name);
  const isWanted = test("between", id, whole(slice.offset + 1), whole(Math.min(rowCount, slice.offset + slice.limit)));
  const rows = await partitionsOf(results, base, numbered, keys, slice, limits);
  if (!rows && !isLazy) return { rows: await besideBase(results, plan, chain, base, slice), rowCount };

  const above = steps.slice(top ? steps.indexOf(top) + 1 : 0);
  const below = chainOver(steps.slice(0, steps.length - above.length), rows ?? numbered);
  if (hasWideList(below)) await results.requireListsFit(listSize(below, isWanted), MOST_LISTED_VALUES, "these rows");
  const wanted = hasWideList(below) ? wantedRows(below, id, isWanted) : filter(below, isWanted);
  const last = keep(wanted, [...wanted.columns.filter(({ name }) => name !== id.name), id]);
  return { rows: await results.executablePlan(keep(chainOver(above, last), plan.columns)), rowCount };
}
