// Follows cells back through a plan. Each step is asked once, for all the cells that later ones want of it.
import { foldName } from "../../../plan/column-names.ts";
import { digest } from "../../../plan/fingerprint.ts";
import { substituteFor } from "../../../plan/provenance.ts";
import type { RowReader } from "../../../plan/row-reader.ts";
import { stepInputs } from "../../../plan/step-traits.ts";
import { type Plan } from "../../../plan/steps.ts";
import { topologicalOrder } from "../../../plan/topological-order.ts";
import { findRowSets, type RowSet, rowsIn, unionOf } from "../row-sets.ts";
import type { Demand, Selection, TracedColumn, Wanted } from "./demands.ts";
import { ruleOf } from "./step-rules.ts";
import { RunTagger } from "./tagger.ts";
import type { Link, StepColumn } from "./tags.ts";
import { groupedBy } from "../../../grouping.ts";

export type RowsByColumn = ReadonlyMap<TracedColumn, RowSet>;

export interface Found {
  /** The cells that were reached in the steps at which the search ended. */
  readonly ends: ReadonlyMap<Plan, RowsByColumn>;
  /** The columns that held them on the way, in every step. */
  readonly passed: ReadonlyMap<Plan, ReadonlySet<TracedColumn>>;
}

function tracedInputs(step: Plan): Plan[] {
  const substitute = substituteFor(step);
  return substitute ? [substitute] : stepInputs(step);
}

const among =
  (set: RowSet): Selection =>
  (rows) =>
    rowsIn(rows, set)[0];

class Search {
  readonly passed = new Map<Plan, Set<TracedColumn>>();
  private readonly pending = new Map<Plan, Map<TracedColumn, RowSet[]>>();
  /** Those with several readers. Tagging one for each would double the work at every fork. */
  private readonly shared = new Set<Plan>();
  private prefix = "_tag";

  constructor(
    private readonly reader: RowReader,
    steps: readonly Plan[],
    private readonly isEnd: (step: Plan) => boolean,
  ) {
    const read = new Set<Plan>();
    for (const input of steps.filter((step) => !isEnd(step)).flatMap(tracedInputs))
      (read.has(input) ? this.shared : read).add(input);
    const names = [...new Set(steps.flatMap(({ columns }) => columns.map(({ name }) => foldName(name))))];
    while (names.some((name) => name.startsWith(this.prefix))) this.prefix = `_${this.prefix}`;
  }

  want({ step, column }: StepColumn, rows: RowSet): void {
    if (rows.count === 0) return;
    const columns = this.pending.get(step) ?? new Map<TracedColumn, RowSet[]>();
    this.pending.set(step, columns.set(column, [...(columns.get(column) ?? []), rows]));
    this.pass({ step, column });
  }

  async wantedOf(step: Plan): Promise<RowsByColumn> {
    const wanted = new Map<TracedColumn, RowSet>();
    const known = new Map<string, RowSet>();
    for (const [column, sets] of this.pending.get(step) ?? []) {
      const rows = await unionOf(this.reader, sets);
      const key = digest(rows.numbers);
      known.set(key, known.get(key) ?? rows);
      wanted.set(column, known.get(key) ?? rows);
    }
    return wanted;
  }

  async trace(step: Plan, wanted: Wanted): Promise<void> {
    const { columns, rows } = wanted;
    const substitute = substituteFor(step);
    if (substitute) return columns.forEach((column) => this.want({ step: substitute, column }, rows));
    const demands = await ruleOf(step).demands?.(step, wanted);
    for (const demand of demands ?? []) await this.meet(demand);
    const tagged = demands ? undefined : this.tagger().within(step, columns);
    if (tagged) await this.follow(among(rows)(tagged.rows), columns.flatMap(tagged.linksOf));
  }

  private async meet({ input, rows, operands }: Demand): Promise<void> {
    if (operands.length === 0) return;
    if ("count" in rows && operands.every(({ when }) => !when))
      return operands.forEach(({ column }) => this.want({ step: input, column }, rows));
    const { rows: tagged, links } = this.tagger().computed(input, [operands]);
    await this.follow(("count" in rows ? among(rows) : rows)(tagged), links.flat());
  }

  /** Reads the links' rows from the tags of some rows. */
  private async follow(chosen: Plan, links: readonly Link[]): Promise<void> {
    const byRow = [...groupedBy(links, ({ row }) => digest(row)).values()];
    const found = await findRowSets(
      this.reader,
      chosen,
      byRow.map(([{ row }]) => row),
    );
    for (const [index, rows] of found.entries()) {
      for (const { to, through } of (rows.count && byRow[index]) || []) {
        if (to) this.want(to, rows);
        for (const each of through) this.pass(each);
      }
    }
  }

  private pass({ step, column }: StepColumn): void {
    this.passed.set(step, (this.passed.get(step) ?? new Set<TracedColumn>()).add(column));
  }

  private tagger(): RunTagger {
    return new RunTagger(this.prefix, (step) => this.isEnd(step) || this.shared.has(step) || !!substituteFor(step));
  }
}

/** Follows some cells of a plan back to the steps for which `isEnd` holds, or until they have no more sources. */
export async function traceBack(
  reader: RowReader,
  plan: Plan,
  cells: RowsByColumn,
  isEnd: (step: Plan) => boolean,
): Promise<Found> {
  const steps = topologicalOrder([plan], (step) => (isEnd(step) ? [] : tracedInputs(step)));
  const search = new Search(reader, steps, isEnd);
  for (const [column, rows] of cells) search.want({ step: plan, column }, rows);
  const ends = new Map<Plan, RowsByColumn>();
  for (const step of steps.toReversed()) {
    const wanted = await search.wantedOf(step);
    if (isEnd(step) && wanted.size) ends.set(step, wanted);
    for (const [rows, alike] of groupedBy(isEnd(step) ? [] : wanted, ([, set]) => set))
      await search.trace(step, { rows, columns: alike.map(([column]) => column), reader });
  }
  return { ends, passed: search.passed };
}
