// How many right rows each left row matches: for the form, and for `expect`.
import type { Column } from "../../schemas/column-types.ts";
import type { DataCheck } from "../../engine/graph/node-definition.ts";
import { code, counted, listed, quote } from "../../engine/message-text.ts";
import {
  call,
  columnsUsed,
  type Expression,
  firstOf,
  isPresent,
  kept,
  literal,
  ref,
  test,
  TRUE,
  whole,
} from "../../engine/plan/expressions.ts";
import { numberColumn } from "../../engine/plan/one-to-one.ts";
import { withRowId } from "../../engine/plan/row-ids.ts";
import {
  aggregate,
  filter,
  join,
  type KeyPair,
  type Plan,
  project,
  selected,
  withWindows,
} from "../../engine/plan/steps.ts";
import { INTEGER } from "../../engine/plan/type-rules.ts";
import { type NamedAggregate, WHOLE_PARTITION } from "../../engine/plan/windows.ts";
import { joinedAs, type Matched, numbered, unmatchedRight } from "./matching.ts";
import type { Expectation } from "./settings.ts";

const rowsWhere = (name: string, where?: Expression): NamedAggregate => ({
  name,
  aggregate: { function: "count", value: TRUE, where },
});

interface Tallied {
  /** The left rows, with working columns. */
  readonly rows: Plan;
  /** A row's place in the left input. */
  readonly place: Expression;
  /** How many right rows it matches. With `asOf` and no condition, how many tie for the nearest. */
  readonly matches: Expression;
}

function talliedPairs(sides: Matched): Tallied {
  const { left, right } = numbered(sides).numbers;
  const matches = firstOf(INTEGER, [
    [isPresent(ref(right)), whole(1)],
    [TRUE, whole(0)],
  ]);
  return { rows: joinedAs("left", sides), place: ref(left), matches };
}

function tallied(sides: Matched): Tallied {
  const { right, spec } = sides;
  if (spec.oneToOne) return talliedPairs(sides);
  const [id, tally] = [numberColumn(sides, "_row"), numberColumn(sides, "_rows")];
  const left = withRowId(sides.left, id);
  const keyColumn = (value: Expression, index: number): Column => ({
    ...numberColumn(sides, `_key${index}`),
    type: value.type,
  });
  const countedBy = (rows: Plan, keys: readonly Expression[]): Plan =>
    aggregate(rows, keys, [
      ...keys.map((value, index): NamedAggregate => ({
        name: keyColumn(value, index).name,
        aggregate: { function: "first", value },
      })),
      rowsWhere(tally.name),
    ]);
  const onGroup = <Each extends KeyPair>(pair: Each, index: number): Each => ({
    ...pair,
    right: ref(keyColumn(pair.right, index)),
  });
  const { on, asOf, condition } = spec;
  const rows = condition
    ? join(left, countedBy(join(left, right, { ...spec, how: "inner" }), [ref(id)]), {
        how: "left",
        on: [onGroup({ left: ref(id), right: ref(id) }, 0)],
      })
    : // Counting by key first keeps the work small where the join itself would be huge.
      join(
        left,
        countedBy(
          right,
          [...on, ...(asOf ? [asOf] : [])].map((pair) => pair.right),
        ),
        {
          how: "left",
          on: on.map(onGroup),
          asOf: asOf && onGroup(asOf, on.length),
        },
      );
  return { rows, place: ref(id), matches: call("coalesce", INTEGER, ref(tally), whole(0)) };
}

/**
 * One row: the left rows that match once, never and several times, then the right rows that match and do not. An as-of
 * join matches once or never, and the third count is of ties, which are not known with a condition. One to one,
 * there is no third count.
 */
export function matchCounts(sides: Matched): Plan {
  const { asOf, condition, oneToOne } = sides.spec;
  const { rows, matches } = tallied(sides);
  const ofLeft = aggregate(
    rows,
    [],
    [
      rowsWhere("once", test(asOf ? "greater_or_equal" : "equal", matches, whole(1))),
      rowsWhere("never", test("equal", matches, whole(0))),
      rowsWhere("several", test("greater", matches, whole(1))),
    ],
  );
  const all = [
    aggregate(sides.right, [], [rowsWhere("all")]),
    aggregate(unmatchedRight(sides), [], [rowsWhere("unused")]),
  ];
  const counts = all.reduce((known, each) => join(known, each, { how: "inner", on: [] }), ofLeft);
  const [once, never, several, total, unused] = counts.columns as [Column, Column, Column, Column, Column];
  return project(counts, [
    kept(once),
    kept(never),
    oneToOne || (asOf && condition) ? { name: several.name, value: literal(null, INTEGER) } : kept(several),
    { name: "used", value: call("subtract", INTEGER, ref(total), ref(unused)) },
    kept(unused),
  ]);
}

/** Stops at the first left row that has other matches than expected. */
export function expectationChecks(sides: Matched, expect: Expectation): DataCheck[] {
  const { on, asOf, condition, oneToOne } = sides.spec;
  if ((asOf || oneToOne) && expect === "atMostOne") return [];
  const { rows, place, matches } = tallied(sides);
  const fails = asOf
    ? test("equal", matches, whole(0))
    : test(expect === "atMostOne" ? "greater" : "unequal", matches, whole(1));
  const [failing, [total]] = withWindows(filter(rows, fails), { partitionBy: [], orderBy: [] }, [
    { kind: "framed", function: "count", value: TRUE, frame: WHOLE_PARTITION },
  ]);
  const names = new Set(
    [...on.map((pair) => pair.left), asOf?.left, condition].flatMap((value) => (value ? columnsUsed(value) : [])),
  );
  const keys = [...names].flatMap((name) => sides.left.columns.filter((column) => column.name === name));
  return [
    {
      severity: "error",
      offenders: selected(failing, "value", [place, matches, total, ...keys.map(ref)])[0],
      finding([row, count, all, ...cells]) {
        const values = keys.map(({ name, type }, index) => {
          const cell = cells[index] ?? null;
          return `${quote(name)} is ${cell !== null && type.kind === "text" ? quote(cell) : cell}`;
        });
        const where = values.length ? `, where ${listed(values)},` : "";
        const found = Number(count)
          ? counted(Number(count), "right row")
          : `no right row${oneToOne ? " that is still free" : ""}`;
        const others = Number(all) > 1 ? ` In all, ${counted(Number(all), "left row")} fail this.` : "";
        const advice = Number(count)
          ? "Remove the repeats from the right input, such as with a Distinct, or match on more columns."
          : `Add what is missing to the right input, or choose ${code("atMostOne")}.`;
        const message = `Left row ${row}${where} matches ${found}, but ${code("expect")} is ${code(expect)}.${others} ${advice}`;
        return { path: "expect", message };
      },
    },
  ];
}
