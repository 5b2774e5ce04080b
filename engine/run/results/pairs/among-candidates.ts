// The pairs of a one-to-one join with a condition. Rows that the join cannot tell apart form a block, which is used in
// input order and named by its first row. Only blocks are compared, so a thousand equal payments count as one.
import TinyQueue from "tinyqueue";
import type { Cell, Column } from "../../../../schemas/column-types.ts";
import { distanceBetween } from "../../../plan/as-of.ts";
import { ascending, columnsUsed, isPresent, ref, test, whole } from "../../../plan/expressions.ts";
import { candidateSpec, numberColumn } from "../../../plan/one-to-one.ts";
import { withRowId } from "../../../plan/row-ids.ts";
import { stepExpressions } from "../../../plan/step-traits.ts";
import { filter, join, keep, type Plan, selected, sort, type Step, withWindows } from "../../../plan/steps.ts";
import type { PageReader, PairBatches, RowPair } from "./reading.ts";

/** A number for each row, 0 until it is set. A `Map` holds only 16 million. */
class RowNumbers {
  private numbers = new Uint32Array(1024);

  get(row: number): number {
    return this.numbers[row] ?? 0;
  }

  set(row: number, value: number): void {
    if (row >= this.numbers.length) {
      const longer = new Uint32Array(2 * row);
      longer.set(this.numbers);
      this.numbers = longer;
    }
    this.numbers[row] = value;
  }
}

class Blocks {
  readonly following = new RowNumbers();
  private readonly lastTaken = new RowNumbers();

  /** 0 when it has none. */
  firstFree(block: number): number {
    const last = this.lastTaken.get(block);
    return last ? this.following.get(last) : block;
  }

  take(block: number): number {
    const row = this.firstFree(block);
    this.lastTaken.set(block, row);
    return row;
  }
}

/** One input's blocks, and a plan of their first rows. */
async function blocksOf(step: Step<"join">, input: Plan, number: Column, pagesOf: PageReader): Promise<[Blocks, Plan]> {
  const used = new Set(stepExpressions(step).flatMap(columnsUsed));
  const columns = input.columns.filter(({ name }) => used.has(name));
  const [linked, [place, next]] = withWindows(
    withRowId(input, number),
    { partitionBy: columns.map(ref), orderBy: [] },
    [
      { kind: "ranking", function: "row_number" },
      { kind: "offset", value: ref(number), offset: 1 },
    ],
  );
  const blocks = new Blocks();
  for await (const page of pagesOf(selected(filter(linked, isPresent(next)), "value", [ref(number), next])[0]))
    for (const [row, following] of page) blocks.following.set(Number(row), Number(following));
  return [blocks, keep(filter(linked, test("equal", place, whole(1))), [...columns, number])];
}

/** A left block, and the right ones that it matches at one distance. */
interface Choice {
  readonly block: number;
  readonly partners: number[];
}

export async function* amongCandidates(step: Step<"join">, pagesOf: PageReader): PairBatches {
  const numbers = [numberColumn(step, "_left"), numberColumn(step, "_right")] as const;
  const [lefts, left] = await blocksOf(step, step.left, numbers[0], pagesOf);
  const [rights, right] = await blocksOf(step, step.right, numbers[1], pagesOf);
  const values = [step.asOf ? distanceBetween(step.asOf.left, step.asOf.right) : whole(0), ...numbers.map(ref)];
  const [candidates, keys] = selected(join(left, right, candidateSpec(step)), "value", values);
  const waiting = new TinyQueue<Choice>([], (a, b) => lefts.firstFree(a.block) - lefts.firstFree(b.block));

  /** Each waiting left row before this one, in turn, takes the first free row of its partners. */
  function* settled(before: number): Generator<RowPair> {
    for (let next = waiting.peek(); next && lefts.firstFree(next.block) < before; next = waiting.peek()) {
      waiting.pop();
      let [best, first] = [0, Infinity];
      for (const partner of next.partners) {
        const row = rights.firstFree(partner);
        if (row && row < first) [best, first] = [partner, row];
      }
      if (!best) continue;
      yield [lefts.take(next.block), rights.take(best)];
      if (lefts.firstFree(next.block)) waiting.push(next);
    }
  }

  let distance: Cell | undefined;
  let choice: Choice | undefined;
  function* taken(page: readonly Cell[][]): Generator<RowPair> {
    for (const [written, own, other] of page) {
      const block = Number(own);
      if (written !== distance || block !== choice?.block) {
        // The blocks still to come at this distance have no row before this one's first.
        yield* settled(written === distance ? block : Infinity);
        [distance, choice] = [written, { block, partners: [] }];
        if (lefts.firstFree(block)) waiting.push(choice);
      }
      if (rights.firstFree(Number(other))) choice.partners.push(Number(other));
    }
  }
  for await (const page of pagesOf(sort(candidates, keys.map(ascending)))) yield taken(page);
  yield settled(Infinity);
}
