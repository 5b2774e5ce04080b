// Which rows match, whatever the kind of join. The outputs, the counts and `expect` are all made from this.
import type { Column } from "../../schemas/column-types.ts";
import { checkCondition } from "../../engine/formula/compile.ts";
import { namesOf } from "../../engine/plan/column-names.ts";
import { widened } from "../../engine/plan/conversions.ts";
import { type Expression, ref } from "../../engine/plan/expressions.ts";
import { numberColumn } from "../../engine/plan/one-to-one.ts";
import { withRowId } from "../../engine/plan/row-ids.ts";
import { type AsOfSpec, join, type JoinSpec, keep, type KeyPair, type Plan, project } from "../../engine/plan/steps.ts";
import type { Environment } from "../../engine/validation/environment.ts";
import { present, type Report } from "../../engine/validation/report.ts";
import { MEASURE, NOT_LIST } from "../shared/columns.ts";
import { checkPair, type ColumnPair, rightNames } from "../shared/key-pairs.ts";
import { folded } from "../shared/keys.ts";
import { conditionColumns, type Inputs, mergedNames } from "./joined-names.ts";
import type { JoinSettings } from "./settings.ts";
import { checkWithin } from "./within.ts";

export interface Matching {
  readonly on: readonly ColumnPair[];
  /** Over the columns of an inner join. */
  readonly condition?: Expression;
  readonly asOf?: ColumnPair & Pick<AsOfSpec, "direction" | "within">;
  readonly oneToOne?: true;
  readonly ignoreCase?: boolean;
  /** The right columns that merge into the left ones. */
  readonly merged: ReadonlySet<string>;
}

export function checkMatching(
  settings: JoinSettings,
  inputs: Inputs,
  environment: Environment,
  report: Report,
): Matching {
  const { kind, on = [], asOf, ignoreCase } = settings;
  const hasCondition = !!settings.condition?.trim();
  if (kind === "cross" && (on.length || asOf))
    report.at(asOf ? "asOf" : "on").error("A cross join pairs every row with every row, so it matches on nothing.");
  if (kind !== "cross" && on.length === 0 && !asOf && !hasCondition)
    report.at("on").error("Add a pair of columns to match on, or a condition.");
  const pairs = on.map((pair, index) => checkPair(pair, inputs, NOT_LIST, report.at("on", index)));
  const scope = { ...environment, columns: conditionColumns(settings, inputs), report: report.at("condition") };
  const condition = hasCondition ? checkCondition(settings.condition, scope) : undefined;
  const times = asOf && checkPair(asOf, inputs, MEASURE, report.at("asOf"));
  const within = checkWithin(asOf?.within, times?.type, report.at("asOf", "within"));
  return {
    on: present(pairs),
    condition,
    asOf: times && { ...times, direction: asOf?.direction ?? "backward", within },
    oneToOne: settings.oneToOne || undefined,
    ignoreCase,
    merged: mergedNames(settings),
  };
}

/** Two inputs, and what makes their rows match. */
export interface Matched {
  readonly left: Plan;
  /** Its columns have the names that an inner join gives them. */
  readonly right: Plan;
  readonly spec: Omit<JoinSpec, "how">;
  /** A right column as `right` has it. */
  renamed(column: Column): Column;
}

export function matched(matching: Matching, left: Plan, right: Plan): Matched {
  const { on, condition, asOf, oneToOne, merged } = matching;
  const names = rightNames(namesOf(left.columns), namesOf(right.columns), merged);
  const renamed = ({ name, type }: Column): Column => ({ name: names.get(name) ?? name, type });
  const keys = (pair: ColumnPair): KeyPair => ({
    left: folded(widened(ref(pair.left), pair.type), matching),
    right: folded(widened(ref(renamed(pair.right)), pair.type), matching),
  });
  const values = right.columns.map((column) => ({ name: renamed(column).name, value: ref(column) }));
  return {
    left,
    right: project(right, values),
    spec: {
      on: on.map(keys),
      condition,
      asOf: asOf && { ...keys(asOf), direction: asOf.direction, within: asOf.within },
      oneToOne,
    },
    renamed,
  };
}

/** The same, with a last column on each side that counts its rows from 1. */
export interface Numbered extends Matched {
  readonly numbers: Readonly<Record<"left" | "right", Column>>;
}

export function numbered(sides: Matched): Numbered {
  const numbers = { left: numberColumn(sides, "_left"), right: numberColumn(sides, "_right") };
  return { ...sides, left: withRowId(sides.left, numbers.left), right: withRowId(sides.right, numbers.right), numbers };
}

/** It may have working columns. One to one, every use joins the same numbered inputs, so that the pairs are found once. */
export function joinedAs(how: JoinSpec["how"], sides: Matched): Plan {
  const { left, right, spec } = sides.spec.oneToOne ? numbered(sides) : sides;
  const rows = join(left, right, { ...spec, how });
  return spec.oneToOne && (how === "semi" || how === "anti") ? keep(rows, sides.left.columns) : rows;
}

/** Under the names of `right`. With `asOf` or `oneToOne`, the rows that no left row takes. */
export function unmatchedRight(sides: Matched): Plan {
  const { left, right, spec } = sides;
  if (!spec.asOf && !spec.oneToOne)
    return join(right, left, {
      ...spec,
      how: "anti",
      on: spec.on.map((pair) => ({ left: pair.right, right: pair.left })),
    });
  const counted = numbered(sides);
  const id = counted.numbers.right;
  const taken = keep(join(spec.oneToOne ? counted.left : left, counted.right, { ...spec, how: "inner" }), [id]);
  return keep(join(counted.right, taken, { how: "anti", on: [{ left: ref(id), right: ref(id) }] }), right.columns);
}
