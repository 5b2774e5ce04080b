// Lists the paths. Since each member's are counted, a path's place in the order is a sum along it, and no list is sorted.
import type { DataCheck } from "../../engine/graph/node-definition.ts";
import { quote } from "../../engine/message-text.ts";
import { asText } from "../../engine/plan/conversions.ts";
import {
  ascending,
  call,
  type Expression,
  isPresent,
  literal,
  type NamedExpression,
  ref,
  test,
  TRUE,
  whole,
} from "../../engine/plan/expressions.ts";
import { fromNoRow, tracedTo } from "../../engine/plan/provenance.ts";
import {
  filter,
  join,
  keep,
  type Plan,
  project,
  selected,
  TALLIED,
  walk,
  type WindowSpec,
  withWindows,
} from "../../engine/plan/steps.ts";
import { BOOLEAN, INTEGER, listOf, scaleOf, TEXT, typeNoun, withoutCaveat } from "../../engine/plan/type-rules.ts";
import { ROWS_SO_FAR } from "../../engine/plan/windows.ts";
import { HAS_CYCLE, IS_TOO_LARGE, LIMITS_TEXT, PATH_COUNT, TOTALS, totalsOf } from "./limits.ts";
import type { Links } from "./links.ts";
import { isOutOfRange, isRounded, multiplied, PRODUCT_PLACES, productType } from "./products.ts";
import type { Hierarchy } from "./settings.ts";
import { memberText } from "./wording.ts";

const named = (values: Readonly<Record<string, Expression | undefined>>): NamedExpression[] =>
  Object.entries(values).flatMap(([name, value]) => (value ? { name, value } : []));
const plus = (...terms: Expression[]): Expression => call("add", INTEGER, ...terms);
const text = (words: string): Expression => literal(words, TEXT);

const DEPTH = ref({ name: "depth", type: INTEGER });
const PLACE = ref({ name: "place", type: INTEGER });
const OFFSET = ref({ name: "offset", type: INTEGER });

/** With one more than the number of paths from the members before each one. */
function withPlaces(members: Plan, spec: WindowSpec): [Plan, Expression] {
  const [rows, [soFar]] = withWindows(members, spec, [
    { kind: "framed", function: "sum", value: PATH_COUNT, frame: ROWS_SO_FAR },
  ]);
  return [rows, plus(call("subtract", INTEGER, soFar, PATH_COUNT), whole(1))];
}

/** The members, beside the totals. It fails where the checks would, for a query that is run without them. */
function guarded({ members }: Links): Plan {
  const nothing = call("left", TEXT, asText(TOTALS.members), whole(0));
  const failure = (message: string): Expression => call("fail", BOOLEAN, text(message), nothing);
  const branches = [
    [HAS_CYCLE, failure("The hierarchy has a cycle: a member is below itself.")],
    [IS_TOO_LARGE, failure(`Hierarchy makes ${LIMITS_TEXT}.`)],
  ];
  const totals = filter(totalsOf(members), call("case", BOOLEAN, ...branches.flat(), TRUE));
  return join(members, fromNoRow(totals), { how: "inner", on: [] });
}

/** Only links to members that were counted, so that no walk can go round. */
function linksDown({ pairs, members, row, parent, child, quantity, member, isLink }: Links): Plan {
  const counted = filter(members, isPresent(ref(TALLIED.paths)));
  const joined = join(filter(pairs, isLink), fromNoRow(counted), {
    how: "inner",
    on: [{ left: child, right: member }],
  });
  const [rows, offset] = withPlaces(joined, { partitionBy: [parent], orderBy: [ascending(child)] });
  return project(rows, named({ parent, child, offset, factor: quantity, row: quantity && row }));
}

/** `extra` gives more columns: what each starts as, and what it becomes. */
function walkDown(
  links: Links,
  members: Plan,
  extra: Readonly<Record<string, readonly [Expression, Expression]>>,
): Plan {
  const { member, parent, child, quantity, row } = links;
  const [ancestor, descendant] = ["ancestor", "descendant"].map((name) => ref({ name, type: member.type })) as [
    Expression,
    Expression,
  ];
  const columns = new Map(
    Object.entries({
      descendant: [member, child],
      depth: [whole(0), tracedTo(plus(DEPTH, whole(1)), [parent, child])],
      ...extra,
    }),
  );
  if (quantity) {
    const product = productOf(quantity);
    const { type } = product;
    const advice = type.kind === "number" ? "" : "; convert the quantity to a number with a Select first";
    const failure = call(
      "fail",
      type,
      ...[text('The product of the quantities from "'), asText(ancestor), text('" down to "'), asText(child)],
      ...[text('", in row '), asText(row), text(`, does not fit in ${typeNoun(type)}${advice}.`)],
    );
    const next = call("case", type, isOutOfRange(product, quantity), failure, multiplied(product, quantity));
    columns.set("quantity", [literal("1", type), tracedTo(next, [quantity])]);
  }
  const half = (index: number): NamedExpression[] =>
    [...columns].map(([name, values]) => ({ name, value: values[index] as Expression }));
  const [placed, place] = withPlaces(members, { partitionBy: [], orderBy: [] });
  const start = project(placed, [...named({ ancestor: member }), ...half(0), ...named({ place })]);
  return walk(start, linksDown(links), {
    on: { left: descendant, right: parent },
    next: [...half(1), ...named({ ancestor: tracedTo(ancestor, [parent]), place: plus(PLACE, OFFSET) })],
    place: "place",
  });
}

const productOf = (quantity: Expression): Expression => ref({ name: "quantity", type: productType(quantity.type) });

export function pathsOf(links: Links): Plan {
  const type = listOf(withoutCaveat(links.member.type));
  const path = [
    call("append", type, call("list_where", type), links.member),
    tracedTo(call("append", type, ref({ name: "path", type }), links.child), [links.parent, links.child]),
  ] as const;
  const walked = walkDown(links, guarded(links), { path });
  return keep(walked, walked.columns.slice(0, -1));
}

/** Only a hierarchy that is deep enough to use up a product's places is walked for this. */
export function roundingChecks(links: Links, { quantity: column, type }: Hierarchy): DataCheck[] {
  const { quantity } = links;
  if (!quantity || !column || !scaleOf(quantity.type)) return [];
  const mayRound = test("greater", TOTALS.depth, whole(Math.floor(PRODUCT_PLACES / scaleOf(quantity.type))));
  const rounded = [literal("false", BOOLEAN), isRounded(productOf(quantity), quantity)] as const;
  const walked = walkDown(links, filter(guarded(links), mayRound), { rounded });
  const found = filter(walked, ref({ name: "rounded", type: BOOLEAN }));
  return [
    {
      severity: "warning",
      offenders: selected(found, "value", walked.columns.slice(0, 2).map(ref))[0],
      finding: ([from, to]) => ({
        path: "quantity",
        message: `Some products of ${quote(column.name)} have more than ${PRODUCT_PLACES} decimal places, and are rounded to that many. The first is from ${memberText(from, type)} down to ${memberText(to, type)}.`,
      }),
    },
  ];
}
