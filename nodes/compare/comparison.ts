// Pairs the rows of Old and New by their keys, and says how each pair differs.
import type { Column } from "../../schemas/column-types.ts";
import type { DataCheck } from "../../engine/graph/node-definition.ts";
import { counted, listed } from "../../engine/message-text.ts";
import { freeName, namesOf } from "../../engine/plan/column-names.ts";
import { asText, widened } from "../../engine/plan/conversions.ts";
import {
  allOf,
  call,
  type Expression,
  isPresent,
  kept,
  literal,
  type NamedExpression,
  ref,
  test,
  TRUE,
  whole,
} from "../../engine/plan/expressions.ts";
import { tracedAs, tracedTo } from "../../engine/plan/provenance.ts";
import {
  filter,
  join,
  keep,
  type Plan,
  project,
  repeat,
  selected,
  unnest,
  withValue,
} from "../../engine/plan/steps.ts";
import { BOOLEAN, INTEGER, listOf, TEXT } from "../../engine/plan/type-rules.ts";
import type { Aggregate } from "../../engine/plan/windows.ts";
import { measured } from "../shared/hints/evidence.ts";
import { type CaseSettings, folded, mergedKey, quoteCell } from "../shared/keys.ts";
import { nthValue } from "../shared/nth-value.ts";
import { differ } from "./differences.ts";
import { type Pair, SIDES } from "./pairing.ts";

export const STATUSES = ["added", "removed", "changed", "same"] as const;

export interface Comparison extends CaseSettings {
  readonly keys: readonly Pair[];
  readonly compared: readonly Pair[];
  readonly tolerance: number;
}

type Side = "old" | "new";

/** One input under working names. */
function sideOf(input: Plan, side: Side, { keys, compared }: Comparison) {
  const [rows, [mark, ...values]] = selected(input, side, [
    TRUE,
    ...keys.map((key) => widened(ref(key[side]), key.type)),
    ...compared.map((pair) => ref(pair[side])),
  ]);
  return { rows, mark, keys: values.slice(0, keys.length), values: values.slice(keys.length) };
}

/** A fixed name takes a suffix where a key has it. */
function afterKeys(keys: readonly NamedExpression[], added: Readonly<Record<string, Expression>>): NamedExpression[] {
  const taken = namesOf(keys);
  return [...keys, ...Object.entries(added).map(([name, value]) => ({ name: freeName(name, taken), value }))];
}

const text = (value: string): Expression => literal(value, TEXT);

/** The row of each key, and the row of each changed value. */
export function compared(oldRows: Plan, newRows: Plan, comparison: Comparison): [Plan, Plan] {
  const [old, fresh] = [sideOf(oldRows, "old", comparison), sideOf(newRows, "new", comparison)];
  const at = (values: readonly Expression[], index: number): Expression => values[index] as Expression;
  const joined = join(old.rows, fresh.rows, {
    how: "full",
    nullsMatch: true,
    on: old.keys.map((key, index) => ({
      left: folded(key, comparison),
      right: folded(at(fresh.keys, index), comparison),
    })),
  });
  const keys = comparison.keys.map(({ name, type }, index) => ({
    name,
    value: mergedKey(type, at(old.keys, index), at(fresh.keys, index), test("is_null", old.mark)),
  }));

  const flags = comparison.compared.map(({ type }, index) => {
    const [before, after] = [widened(at(old.values, index), type), widened(at(fresh.values, index), type)];
    const [isPaired, value] = [[old.mark, fresh.mark].map(isPresent), differ(before, after, comparison.tolerance)];
    return {
      name: `differs${index}`,
      value: tracedTo(allOf([...isPaired, value]), [{ value, when: allOf(isPaired) }]),
    };
  });
  const flagged = project(joined, [...joined.columns.map(kept), ...flags]);
  const differences = flags.map(({ name }) => ref({ name, type: BOOLEAN }));
  const whereChanged = (items: readonly Expression[]): Expression =>
    call("list_where", listOf(TEXT), ...differences.flatMap((differs, index) => [differs, at(items, index)]));
  const [rows, changed] = withValue(flagged, whereChanged(namesOf(comparison.compared).map(text)));
  const isChanged = test("greater", call("length", INTEGER, changed), whole(0));

  const status = call(
    "case",
    TEXT,
    ...[test("is_null", old.mark), text("added")],
    ...[test("is_null", fresh.mark), text("removed")],
    ...[isChanged, text("changed")],
    text("same"),
  );
  const lists = project(
    filter(rows, isChanged),
    afterKeys(keys, {
      column: changed,
      old: whereChanged(old.values.map(asText)),
      new: whereChanged(fresh.values.map(asText)),
    }),
  );
  // The names go last, since the rows are known by the first list, and stay the same when a column is renamed.
  const [changes] = unnest(lists, lists.columns.slice(keys.length).toReversed());

  /** Without lists, each value is traced to its own cell. */
  function byCopies(): Plan {
    const [copies, place] = repeat(filter(rows, isChanged), whole(flags.length));
    const own = (items: readonly Expression[]): Expression => nthValue(place, TEXT, items.map(asText));
    return project(
      filter(copies, nthValue(place, BOOLEAN, differences)),
      afterKeys(keys, { column: own(differences), old: own(old.values), new: own(fresh.values) }),
    );
  }
  return [
    project(rows, afterKeys(keys, { status, changed })),
    tracedAs(keep(changes, changes.columns.slice(0, -1)), byCopies),
  ];
}

/** A row for each key that several rows have: their number, and then the key. */
export function repeatedKeys(input: Plan, side: Side, comparison: Comparison): Plan {
  const { keys } = comparison;
  const groups = measured(
    input,
    [
      { function: "count", value: TRUE },
      ...keys.map((key): Aggregate => ({ function: "first", value: ref(key[side]) })),
    ],
    keys.map((key) => folded(widened(ref(key[side]), key.type), comparison)),
  );
  return filter(groups, test("greater", ref(groups.columns[0] as Column), whole(1)));
}

export function oneRowEachKey(input: Plan, side: Side, comparison: Comparison): DataCheck {
  return {
    severity: "error",
    offenders: repeatedKeys(input, side, comparison),
    finding([count, ...cells]) {
      const key = listed(comparison.keys.map(({ name }, index) => `${name} is ${quoteCell(cells[index])}`));
      const rows = `${SIDES[side === "old" ? 0 : 1]} has ${counted(Number(count), "row")} where ${key}`;
      return { path: "keys", message: `${rows}; add a key that tells them apart, or remove the repeats first.` };
    },
  };
}
