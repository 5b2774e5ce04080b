// Tags one run of steps, from its last down to those that are traced apart.
import type { Column, DataType } from "../../../../schemas/column-types.ts";
import {
  columnsUsed,
  type Expression,
  firstOf,
  kept,
  type NamedExpression,
  ref,
  substituted,
  whole,
} from "../../../plan/expressions.ts";
import { withRowId } from "../../../plan/row-ids.ts";
import { type Plan, project } from "../../../plan/steps.ts";
import { INTEGER } from "../../../plan/type-rules.ts";
import type { Operand, TracedColumn } from "./demands.ts";
import { ruleOf } from "./step-rules.ts";
import type { Link, Tagged, Tagger } from "./tags.ts";

/** A longer run is cut, so that it cannot outgrow the call stack. */
const LONGEST_RUN = 100;

export class RunTagger implements Tagger {
  private tagCount = 0;
  private depth = 0;

  /** No column's name begins with `prefix`. */
  constructor(
    private readonly prefix: string,
    private readonly isTracedApart: (step: Plan) => boolean,
  ) {}

  tagged(input: Plan, given: readonly TracedColumn[]): Tagged {
    const columns = [...new Set(given)];
    if (columns.length === 0) return { rows: input, tags: [], linksOf: () => [] };
    const goesOn = this.depth < LONGEST_RUN && !this.isTracedApart(input);
    const { linksOf, ...rest } = (goesOn && this.within(input, columns)) || this.numbered(input);
    return { ...rest, linksOf: (column) => (columns.includes(column) ? linksOf(column) : []) };
  }

  /** Undefined for a step that cannot carry tags. */
  within(step: Plan, columns: readonly TracedColumn[]): Tagged | undefined {
    this.depth++;
    const tagged = ruleOf(step).tag?.(step, columns, this);
    this.depth--;
    const linksOf = (column: TracedColumn): Link[] =>
      (tagged?.linksOf(column) ?? []).map((link) => ({ ...link, through: [...link.through, { step, column }] }));
    return tagged && { ...tagged, linksOf };
  }

  computed(input: Plan, values: readonly (readonly Operand[])[]): ReturnType<Tagger["computed"]> {
    const given = this.tagged(
      input,
      values.flat().map(({ column }) => column),
    );
    const added = new Map<string | undefined, NamedExpression>();
    const tagFor = (key: string | undefined, value: Expression): Expression => {
      const { name } = added.get(key) ?? this.newTag(value.type);
      added.set(key, { name, value });
      return ref({ name, type: value.type });
    };
    // A condition's columns are carried rather than its result, since hundreds of conditions may share one.
    const carried = (condition: Expression): Expression => {
      const used = input.columns.filter(({ name }) => columnsUsed(condition).includes(name));
      const tags = new Map(used.map((column) => [column.name, tagFor(column.name, ref(column))]));
      return substituted(condition, (name) => tags.get(name));
    };
    const linksFor = ({ column, when }: Operand): readonly Link[] =>
      given
        .linksOf(column)
        .map((link) => (when ? { ...link, row: firstOf(INTEGER, [[carried(when), link.row]]) } : link));
    const links = values.map((operands) =>
      operands.length ? merged(operands.flatMap(linksFor)) : [{ row: tagFor(undefined, whole(1)), through: [] }],
    );
    const more = [...added.values()];
    return {
      rows: more.length ? project(given.rows, [...given.rows.columns.map(kept), ...more]) : given.rows,
      tags: [...given.tags, ...more.map(({ name, value }) => ({ name, type: value.type }))],
      links,
    };
  }

  private numbered(step: Plan): Tagged {
    const tag = this.newTag(INTEGER);
    const row = ref(tag);
    return {
      rows: withRowId(step, tag),
      tags: [tag],
      linksOf: (column) => [{ to: { step, column }, row, through: [] }],
    };
  }

  private newTag(type: DataType): Column {
    return { name: `${this.prefix}${++this.tagCount}`, type };
  }
}

/** One link for each cell, however many ways it came by. A chain of formulas would otherwise double them at each step. */
function merged(links: readonly Link[]): Link[] {
  const found = new Map<string, Link>();
  for (const link of links) {
    // A tag belongs to one step, so the row says which that is.
    const key = JSON.stringify([link.row, link.to?.column]);
    const known = found.get(key);
    found.set(key, known ? { ...known, through: [...new Set([...known.through, ...link.through])] } : link);
  }
  return [...found.values()];
}
