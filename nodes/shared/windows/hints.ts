// Hints: signs in the data that a window computes something other than was meant.
import { append } from "../../../engine/document/changes.ts";
import type { CompileContext } from "../../../engine/graph/node-definition.ts";
import type { Hint } from "../../../engine/graph/node-insights.ts";
import { periodNumber } from "../../../engine/plan/calendar.ts";
import { ascending, call, ref, test, TRUE, whole, type Expression } from "../../../engine/plan/expressions.ts";
import { aggregate, filter, join, withWindows, type Plan } from "../../../engine/plan/steps.ts";
import { INTEGER, isTemporal, sameType } from "../../../engine/plan/type-rules.ts";
import type { Aggregate, NamedAggregate } from "../../../engine/plan/windows.ts";
import { counted, listed, quote } from "../../../engine/message-text.ts";
import type { Change, Fix } from "../../../schemas/changes.ts";
import type { Cell, Column } from "../../../schemas/column-types.ts";
import { keysOf, quoteCell } from "../keys.ts";
import { partitioned, type Windowing } from "./windowing.ts";

const MOST_TIE_BREAKERS = 12;

const named = (prefix: string, aggregates: readonly Aggregate[]): NamedAggregate[] =>
  aggregates.map((aggregate, index) => ({ name: `${prefix}${index}`, aggregate }));

const sortNames = ({ settings }: Windowing): string[] => (settings.sortBy ?? []).map(({ column = "" }) => column);

export interface TieRisk {
  /** The columns that depend on the order of ties. */
  readonly names: readonly string[];
  /** A change to them that makes ties come out alike. */
  readonly sharing?: Fix;
  /** Whether that is likelier to be wanted than a further sort key. */
  readonly prefersSharing?: boolean;
  readonly needsOneKey?: boolean;
}

export function tiesHint(
  input: Plan,
  windowing: Windowing,
  { names, sharing, prefersSharing, needsOneKey }: TieRisk,
): Hint[] {
  const [rows, { partitionBy, orderBy }] = partitioned(input, windowing);
  const [firstKey] = orderBy;
  if (!firstKey || names.length === 0) return [];
  const used = [...sortNames(windowing), ...(windowing.settings.partitionBy ?? [])];
  const others = input.columns
    .filter(({ name, type }) => !used.includes(name) && type.kind !== "list")
    .slice(0, needsOneKey ? 0 : MOST_TIE_BREAKERS);
  const sets = aggregate(
    rows,
    [...partitionBy, ...orderBy.map(({ value }) => value)],
    named("set", [
      { function: "count", value: TRUE },
      { function: "first", value: firstKey.value },
      ...keysOf(others, windowing.settings).map((value): Aggregate => ({ function: "count_distinct", value })),
    ]),
  );
  const [size, key, ...distinct] = sets.columns.map(ref) as [Expression, Expression, ...Expression[]];
  const evidence = aggregate(
    filter(sets, test("greater", size, whole(1))),
    [],
    named("all", [
      { function: "sum", value: size },
      { function: "first", value: key },
      ...distinct.map((count): Aggregate => ({ function: "every", value: test("equal", count, size) })),
    ]),
  );
  function advise([count, example, ...settles]: readonly Cell[]): ReturnType<Hint["advise"]> {
    if (!count) return undefined;
    const column = others[settles.indexOf("true")]?.name;
    const changes = [append(["sortBy"], { column, direction: "asc" })];
    const breaking: Fix | undefined =
      column === undefined ? undefined : { kind: "change", label: `Then sort by ${column}`, changes };
    return {
      message: `${counted(Number(count), "row")} tie on ${listed(sortNames(windowing))}, as at ${quoteCell(example)}, so ${listed(names)} ${names.length > 1 ? "depend" : "depends"} on the order that they came in.`,
      fix: prefersSharing ? (sharing ?? breaking) : (breaking ?? sharing),
    };
  }
  return [{ evidence, advise }];
}

const SPACINGS = ["day", "week", "month", "quarter", "year"] as const;
export type Spacing = (typeof SPACINGS)[number];

/** For columns that count rows where the user probably thinks in periods. */
export function gapsHint(
  input: Plan,
  windowing: Windowing,
  names: readonly string[],
  changesFor: (step: Spacing) => Change[],
): Hint[] {
  const [rows, { partitionBy, orderBy }] = partitioned(input, windowing);
  const date = orderBy[0]?.value;
  if (names.length === 0 || orderBy.length !== 1 || !date || !isTemporal(date.type)) return [];
  const [paired, [before]] = withWindows(rows, { partitionBy, orderBy: [ascending(date)] }, [
    { kind: "offset", value: date, offset: -1 },
  ]);
  const measures = SPACINGS.flatMap((step): Aggregate[] => {
    const apart = call(
      "subtract",
      INTEGER,
      ...[date, before].map((each) => periodNumber(each, step, windowing.calendar)),
    );
    const where = test("greater", apart, whole(1));
    return [
      { function: "min", value: apart },
      { function: "first", value: before, where },
      { function: "first", value: date, where },
    ];
  });
  function advise(found: readonly Cell[]): ReturnType<Hint["advise"]> {
    // The longest period in which no two rows fall together is the one that the rows stand for.
    const isNext = (_: Spacing, place: number): boolean => found[3 * place] === "1";
    // March, April and July are months with a gap, though each is in a quarter of its own.
    const likely = SPACINGS.slice(0, 3).findLastIndex(isNext);
    const index = Math.max(0, likely < 0 ? SPACINGS.findLastIndex(isNext) : likely);
    const [step = "day", from, to] = [SPACINGS[index], found[3 * index + 1], found[3 * index + 2]];
    if (!from) return undefined;
    return {
      message: `${sortNames(windowing)[0]} jumps from ${from} to ${to}, and ${listed(names)} ${names.length > 1 ? "count" : "counts"} rows, not ${step}s, so it reaches across the gap.`,
      fix: { kind: "change", label: `Count in ${step}s`, changes: changesFor(step) },
    };
  }
  return [{ evidence: aggregate(paired, [], named("gap", measures)), advise }];
}

/** A filter on the very column that the window is sorted by has most likely cut off its history. */
export function historyHint({ input, chain }: CompileContext, windowing: Windowing): Hint[] {
  const [sortName = ""] = sortNames(windowing);
  const [key] = windowing.orderBy;
  const needed = input.columns.filter(
    ({ name }) => name === sortName || windowing.settings.partitionBy?.includes(name),
  );
  const has = (plan: Plan) => (column: Column) =>
    plan.columns.some(({ name, type }) => name === column.name && sameType(type, column.type));
  const found = chain().find(
    ({ compiled: { removes } }) => removes?.by.includes(sortName) && needed.every(has(removes.rows)),
  );
  const removed = found?.compiled.removes?.rows;
  if (!key || !found || !removed) return [];
  const [earliest, latest] = key.descending ? (["max", "min"] as const) : (["min", "max"] as const);
  const ends = (rows: Plan, prefix: string, end: "min" | "max"): Plan =>
    aggregate(
      rows,
      windowing.partitionBy,
      named(prefix, [
        { function: end, value: key.value },
        ...windowing.partitionBy.map((value): Aggregate => ({ function: "first", value })),
      ]),
    );
  const [gone, left] = [ends(removed, "gone", earliest), ends(found.compiled.outputs[0], "left", latest)];
  const [[goneEnd, ...goneKeys], [leftEnd, ...leftKeys]] = [gone, left].map(({ columns }) => columns.map(ref)) as [
    [Expression, ...Expression[]],
    [Expression, ...Expression[]],
  ];
  const on = goneKeys.map((each, index) => ({ left: each, right: leftKeys[index] as Expression }));
  const evidence = filter(
    join(gone, left, { how: "inner", on, nullsMatch: true }),
    test(key.descending ? "greater" : "less", goneEnd, leftEnd),
  );
  const advise: Hint["advise"] = ([example]) => ({
    message: `${quote(found.id)} has removed earlier rows, such as ${sortName} ${example}, so this node starts without their history.`,
    fix: { kind: "moveAfter", id: found.id, label: "Filter after this node" },
  });
  return [{ evidence, advise }];
}
