// Finds the runs of missing periods, and makes a row for each period in them.
import type { Column } from "../../schemas/column-types.ts";
import type { Period } from "../../schemas/window.ts";
import type { DataCheck } from "../../engine/graph/node-definition.ts";
import { counted, quote } from "../../engine/message-text.ts";
import { type Calendar, periodNumber, periodStart } from "../../engine/plan/calendar.ts";
import {
  anyOf,
  ascending,
  call,
  type Expression,
  literal,
  ref,
  test,
  TRUE,
  whole,
} from "../../engine/plan/expressions.ts";
import { fromNoRow, tracedTo } from "../../engine/plan/provenance.ts";
import { filter, keep, type Plan, project, repeat, withWindows } from "../../engine/plan/steps.ts";
import { INTEGER } from "../../engine/plan/type-rules.ts";
import { type Aggregate, overAll } from "../../engine/plan/windows.ts";
import { measured } from "../shared/hints/evidence.ts";
import { ALL, type Bound } from "./bounds.ts";

export interface Filling {
  readonly partition: readonly Column[];
  readonly keys: readonly Expression[];
  readonly date: Column;
  readonly period: Period;
  readonly every: number;
  readonly calendar: Calendar;
  readonly from?: Bound;
  readonly to?: Bound;
  readonly values: ReadonlyMap<string, Expression>;
}

/** A row for each run of missing periods. */
interface Gaps {
  readonly rows: Plan;
  /** The partition's keys, as its first row spells them. */
  readonly spellings: readonly Expression[];
  /** The number of the period before the run, and the run's length. */
  readonly after: Expression;
  readonly missing: Expression;
  readonly check: DataCheck;
}

/** A row for each partition, with the numbers of its first and last period and those of the whole input. */
interface Extents {
  readonly rows: Plan;
  readonly spellings: readonly Expression[];
  /** Null for a partition without dates. */
  readonly first: Expression;
  readonly last: Expression;
  readonly firstOfAll: Expression;
  readonly lastOfAll: Expression;
}

/** A longer gap comes from a mistyped year, and filling it would use up the machine. */
const LONGEST_GAP = 10_000_000;
/** A bound adds its gap to every partition, so a shorter one can do the same. */
const MOST_EXTENDED = 1_000_000_000;

const minus = (value: Expression, other: Expression): Expression => call("subtract", INTEGER, value, other);
const exceeds = (value: Expression, limit: number): Expression => test("greater", value, whole(limit));

const numberOf = (moment: Expression, { period, calendar, every }: Filling): Expression =>
  periodNumber(moment, period, calendar, every);

export const startOf = (number: Expression, { period, calendar, date, every }: Filling): Expression =>
  periodStart(number, period, calendar, ref(date).type, every);

function innerGaps(input: Plan, filling: Filling): Gaps {
  const { partition, keys, date, period, every } = filling;
  const number = numberOf(ref(date), filling);
  const [spelled, spellings] = withWindows(
    input,
    { partitionBy: keys, orderBy: [] },
    partition.map((key) => overAll("first", ref(key))),
  );
  const [ahead, [next]] = withWindows(spelled, { partitionBy: keys, orderBy: [ascending(ref(date))] }, [
    { kind: "offset", value: number, offset: 1 },
  ]);
  const missing = minus(minus(next, number), whole(1));
  const check: DataCheck = {
    severity: "error",
    offenders: keep(filter(ahead, exceeds(missing, LONGEST_GAP)), [date]),
    finding: ([from]) => ({
      path: "period",
      message: `More than ${counted(LONGEST_GAP, every > 1 ? "bucket" : period)} are missing after ${from} in ${quote(date.name)}; correct the date, or choose a longer period.`,
    }),
  };
  return { rows: filter(ahead, exceeds(missing, 0)), spellings, after: number, missing, check };
}

export function extentsOf(input: Plan, filling: Filling): Extents {
  const { partition, keys, date } = filling;
  const number = numberOf(ref(date), filling);
  const measures: Aggregate[] = [
    { function: "count", value: TRUE },
    { function: "min", value: number },
    { function: "max", value: number },
    ...partition.map((key): Aggregate => ({ function: "first", value: ref(key) })),
  ];
  const groups = measured(input, measures, keys);
  const [size, first, last, ...spellings] = groups.columns.map(ref) as [Expression, Expression, Expression];
  // Without keys, an aggregate gives a row even for an empty input, which has no partition to extend.
  const [rows, [firstOfAll, lastOfAll]] = withWindows(
    filter(groups, exceeds(size, 0)),
    { partitionBy: [], orderBy: [] },
    [overAll("min", first), overAll("max", last)],
  );
  return { rows, spellings, first, last, firstOfAll, lastOfAll };
}

/** The gaps before each partition's first period, and those after its last. */
function outerGaps(input: Plan, filling: Filling): Gaps[] {
  const { rows, spellings, first, last, firstOfAll, lastOfAll } = extentsOf(input, filling);
  const resolved = (bound: Bound | undefined, ofAll: Expression): Expression | undefined =>
    bound && (bound === ALL ? ofAll : numberOf(bound, filling));
  const [from, to] = [resolved(filling.from, firstOfAll), resolved(filling.to, lastOfAll)];

  function gaps(path: "from" | "to", after: Expression, missing: Expression): Gaps {
    const found = filter(rows, exceeds(missing, 0));
    const sizes = measured(found, [
      { function: "sum", value: missing },
      { function: "max", value: missing },
    ]);
    const [total, longest] = sizes.columns.map(ref) as [Expression, Expression];
    const check: DataCheck = {
      severity: "error",
      offenders: filter(sizes, anyOf([exceeds(total, MOST_EXTENDED), exceeds(longest, LONGEST_GAP)])),
      finding: ([added]) => ({
        path,
        message: `${path === "from" ? "Starting this early" : "Ending this late"} would add ${counted(Number(added), "row")}; correct the date, or choose a longer period.`,
      }),
    };
    return { rows: found, spellings, after, missing, check };
  }

  const before = from && minus(from, whole(1));
  // A partition without dates gets the whole range, when both its ends are given.
  const reached = before ? call("coalesce", INTEGER, last, before) : last;
  return [
    ...(from && before ? [gaps("from", before, minus(first, from))] : []),
    ...(to ? [gaps("to", reached, minus(to, reached))] : []),
  ];
}

export const gapsOf = (input: Plan, filling: Filling): Gaps[] => [
  innerGaps(input, filling),
  ...(filling.from || filling.to ? outerGaps(input, filling) : []),
];

export function addedRows(input: Plan, { rows, spellings, after, missing }: Gaps, filling: Filling): Plan {
  const { partition, date, values } = filling;
  const [repeated, step] = repeat(rows, missing);
  const valueOf = ({ name, type }: Column): Expression =>
    name === date.name
      ? startOf(call("add", INTEGER, after, step), filling)
      : (spellings[partition.findIndex((key) => key.name === name)] ?? values.get(name) ?? literal(null, type));
  return project(
    fromNoRow(repeated),
    input.columns.map((column) => ({ name: column.name, value: tracedTo(valueOf(column), []) })),
  );
}
