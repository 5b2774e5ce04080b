// Why a row of a one-to-one Join has its partner, or has none.
import type { Cell } from "../../schemas/column-types.ts";
import type { Explainer, InputRows } from "../../engine/graph/node-insights.ts";
import { asOfConditions, distanceBetween } from "../../engine/plan/as-of.ts";
import { namesOf } from "../../engine/plan/column-names.ts";
import {
  allOf,
  ascending,
  columnsUsed,
  type Expression,
  isPresent,
  isTrue,
  not,
  ref,
  test,
  TRUE,
  whole,
} from "../../engine/plan/expressions.ts";
import { lenient } from "../../engine/plan/failures.ts";
import type { RowReader } from "../../engine/plan/row-reader.ts";
import { filter, join, keep, limit, type Plan, selected, sort } from "../../engine/plan/steps.ts";
import { measured } from "../shared/hints/evidence.ts";
import { type Matched, type Matching, numbered, type Numbered } from "./matching.ts";
import { type Gap, OTHER, type Rival, sentenceFor, type Side, type Standing } from "./sentences.ts";
import type { Kind } from "./settings.ts";

const FALSE = not(TRUE);

/** What a row had to choose from, among the other input's rows with its keys. */
export async function choicesOf(
  { left, right, spec, numbers }: Numbered,
  { side, row, partner }: Standing,
  reader: RowReader,
): Promise<Pick<Standing, "gap" | "choices" | "passed" | "best">> {
  const { on, condition, asOf } = spec;
  const narrowed = (rows: Plan, each: Side): Plan =>
    each === side ? filter(rows, test("equal", ref(numbers[side]), whole(row))) : rows;
  const pairs = join(narrowed(left, "left"), narrowed(right, "right"), { how: "inner", on });
  const other = ref(numbers[OTHER[side]]);
  const meets = isTrue(condition ? lenient(condition) : TRUE);
  const passing = (tests: readonly Expression[]): Expression => isTrue(allOf([meets, ...tests]));
  const isOnItsSide = passing(asOf ? asOfConditions({ ...asOf, within: undefined }) : []);
  const isAllowed = passing(asOf ? asOfConditions(asOf) : []);
  const distance = asOf ? distanceBetween(asOf.left, asOf.right) : whole(0);
  const isBefore = asOf ? test("less", asOf[OTHER[side]], asOf[side]) : FALSE;
  const isPartner = test("equal", other, whole(partner ?? 0));

  const tests = [isAllowed, isOnItsSide, meets];
  const bestFirst = sort(pairs, [...tests.map(not), ...(asOf ? [distance] : []), other].map(ascending));
  const [found = []] = await reader.cells(
    measured(bestFirst, [
      { function: "count", value: TRUE, where: isAllowed },
      { function: "count", value: TRUE, where: allOf([isAllowed, test("less", other, whole(partner ?? 0))]) },
      ...[distance, isBefore].map((value) => ({ function: "first", value, where: isPartner }) as const),
      ...[other, distance, isBefore, ...tests].map((value) => ({ function: "first", value }) as const),
    ]),
  );
  const [choices, passed, partnerDistance, partnerIsBefore, best, bestDistance, bestIsBefore, ...results] = found;
  const gapOf = (size: Cell | undefined, before: Cell | undefined): Gap | undefined =>
    asOf && size ? { size, isBefore: before === "true" } : undefined;
  const obstacle = ([undefined, "reach", "direction"] as const)[results.indexOf("true")];
  return {
    gap: gapOf(partnerDistance, partnerIsBefore),
    choices: Number(choices),
    passed: Number(passed),
    best: best
      ? {
          row: Number(best),
          gap: gapOf(bestDistance, bestIsBefore),
          obstacle: results.includes("true") ? obstacle : "condition",
        }
      : undefined,
  };
}

/** The names, in one input, of the columns that decide what matches. */
function decidingColumns({ on, asOf, condition }: Matching, sides: Matched, input: Plan, side: Side): string[] {
  const inCondition = condition ? columnsUsed(condition) : [];
  return namesOf(
    input.columns.filter(
      (column) =>
        [...on, asOf].some((pair) => pair?.[side].name === column.name) ||
        inCondition.includes((side === "left" ? column : sides.renamed(column)).name),
    ),
  );
}

/** One for each of `outputs`, which are the Join's ports. */
export function pairExplainers(
  kind: Kind,
  matching: Matching,
  sides: Matched,
  inputs: Readonly<Record<Side, Plan>>,
  outputs: readonly Plan[],
): Explainer[] {
  const counted = numbered(sides);
  const { left, right, spec, numbers } = counted;
  const everyRow = keep(join(left, right, { ...spec, how: "full" }), [numbers.left, numbers.right]);
  const [hasLeft, hasRight] = [isPresent(ref(numbers.left)), isPresent(ref(numbers.right))];
  const both = allOf([hasLeft, hasRight]);
  const shown = {
    inner: both,
    cross: both,
    semi: both,
    left: hasLeft,
    right: hasRight,
    full: TRUE,
    anti: not(hasRight),
  };

  async function standingOf(where: Expression, place: number, reader: RowReader): Promise<Standing> {
    const pairs = await reader.reusable(everyRow);
    async function pairWhere(condition: Expression, skipped = 0): Promise<Record<Side, number | undefined>> {
      const [cells = []] = await reader.cells(limit(filter(pairs, condition), 1, skipped));
      const [own, other] = cells.map((cell) => (cell === null ? undefined : Number(cell)));
      return { left: own, right: other };
    }
    const pair = await pairWhere(where, place - 1);
    const side = pair.left ? "left" : "right";
    const known: Standing = { side, row: pair[side] as number, partner: pair[OTHER[side]], choices: 0, passed: 0 };
    const stored = { ...counted, left: await reader.reusable(left), right: await reader.reusable(right) };
    const standing = { ...known, ...(await choicesOf(stored, known, reader)) };
    const { best } = standing;
    if (best && !best.obstacle) {
      if (best.row === known.partner) return standing;
      const taken = await pairWhere(test("equal", ref(numbers[OTHER[side]]), whole(best.row)));
      return { ...standing, best: { ...best, takenBy: taken[side] } satisfies Rival };
    }
    const columns = [...matching.on, ...(matching.asOf ? [matching.asOf] : [])].map((each) => each[side]);
    if (columns.length === 0) return standing;
    const own = filter(stored[side], test("equal", ref(numbers[side]), whole(known.row)));
    const values = columns.map((column) => ref(side === "left" ? column : sides.renamed(column)));
    const [cells = []] = await reader.cells(selected(own, "value", values)[0]);
    return { ...standing, cells };
  }

  function sourcesOf({ side, row, partner, best }: Standing): InputRows[] {
    const considered = best?.obstacle === "condition" ? undefined : best?.row;
    const rows = { [side]: [row, best?.takenBy], [OTHER[side]]: [partner, considered] };
    return (["left", "right"] as const).map((each, input) => ({
      input,
      rows: [...new Set(rows[each])].filter((number) => number !== undefined),
      columns: decidingColumns(matching, sides, inputs[each], each),
    }));
  }

  return [shown[kind], not(hasRight), not(hasLeft)].map((where, port) => ({
    columns: namesOf(outputs[port]?.columns ?? []),
    async explain({ row }, reader) {
      const standing = await standingOf(where, row, reader);
      return { sentence: sentenceFor(standing, matching), sources: sourcesOf(standing) };
    },
  }));
}
