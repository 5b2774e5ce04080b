import type { Column } from "../../schemas/column-types.ts";
import { defineNode, ONE_OUTPUT } from "../../engine/graph/node-definition.ts";
import { capitalised, counted, listed } from "../../engine/message-text.ts";
import { foldName, freeName, namesOf } from "../../engine/plan/column-names.ts";
import { widened } from "../../engine/plan/conversions.ts";
import { call, type Expression, kept, type NamedExpression, ref } from "../../engine/plan/expressions.ts";
import { join, type Plan, project } from "../../engine/plan/steps.ts";
import { Report } from "../../engine/validation/report.ts";
import { checkMatching, joinSpec, matchCounts, type Matching } from "./matching.ts";
import { type Kind, settings, swapped } from "./settings.ts";

/** New names for the right columns that clash with a left one. Those that come out get the first choice. */
function rightNames(
  left: readonly Column[],
  right: readonly Column[],
  hidden: ReadonlySet<string>,
): Map<string, string> {
  const taken = namesOf([...left, ...right]);
  const clashing = new Set(namesOf(left).map(foldName));
  const enqueue = namesOf(right).sort((a, b) => Number(hidden.has(a)) - Number(hidden.has(b)));
  return new Map(
    enqueue.map((name) => {
      const given = clashing.has(foldName(name)) ? freeName(`${name}_right`, taken) : name;
      taken.push(given);
      return [name, given];
    }),
  );
}

function joined(kind: Kind, matching: Matching, left: Plan, right: Plan): Plan {
  if (kind === "semi" || kind === "anti") return join(left, right, joinSpec(matching, kind));
  const merged = new Set(matching.on.map((pair) => pair.right.name));
  merged.delete(matching.asOf?.right.name ?? "");
  const names = rightNames(left.columns, right.columns, merged);
  const renamed = ({ name, type }: Column): Column => ({ name: names.get(name) ?? name, type });
  const rightValue = (column: Column): Expression => ref(renamed(column));
  const rows = join(
    left,
    project(
      right,
      right.columns.map((column) => ({ name: renamed(column).name, value: ref(column) })),
    ),
    joinSpec(matching, kind === "cross" ? "inner" : kind, rightValue),
  );

  /** A row that only the right has brings its keys with it. */
  function leftColumn(column: Column): NamedExpression {
    const pair = matching.on.find((each) => each.left.name === column.name);
    if (!pair || (kind !== "right" && kind !== "full")) return kept(column);
    const sides = [ref(column), rightValue(pair.right)].map((value) => widened(value, pair.type));
    return { name: column.name, value: call("coalesce", pair.type, ...sides) };
  }

  const added = right.columns.filter(({ name }) => !merged.has(name)).map(renamed);
  return project(rows, [...left.columns.map(leftColumn), ...added.map(kept)]);
}

export default defineNode({
  title: "Join",
  group: "Combine",
  summary: "Look up matching rows in another table",
  keywords: ["vlookup", "xlookup", "lookup", "merge", "as of", "asof", "match", "nearest"],
  inputs: [{ label: "Left" }, { label: "Right" }],
  outputs: ONE_OUTPUT,
  settings,
  swapInputs: swapped,

  validate(settings, { inputs, report }) {
    const kind = settings.kind ?? report.at("kind").error("Choose which rows to keep.");
    const matching = checkMatching(settings, inputs, report);
    return kind && { kind, matching };
  },

  compile: ({ kind, matching }, { input, inputs }) => ({ outputs: [joined(kind, matching, input, inputs[1] as Plan)] }),

  probe(settings, [left, right]) {
    const report = new Report();
    const matching = right && checkMatching(settings, [left.columns, right.columns], report);
    return matching && report.problems.length === 0 ? matchCounts(matching, left, right) : undefined;
  },

  describe({ kind, on = [], asOf }) {
    const keys = on.map(({ left = "…", right = "…" }) => (left === right ? left : `${left} = ${right}`));
    const when = asOf ? `${keys.length ? "," : ""} as of ${asOf.left ?? "…"}` : "";
    return `${capitalised(kind ?? "…")} join${keys.length ? ` on ${listed(keys)}` : ""}${when}`;
  },
  describeForLog: ({ kind = "?", on = [], asOf }) =>
    `Join (${kind}${asOf ? ", as-of" : ""}) on ${counted(on.length, "key")}`,
});
