// Finds the value behind each name in a running formula. In the plan, this node's columns have working names, since
// one may replace an input column that is still read.
import type { Column } from "../../schemas/column-types.ts";
import { mentionedColumn } from "../../engine/formula/compile.ts";
import { FormulaFault } from "../../engine/formula/faults.ts";
import type { Reference, Resolve } from "../../engine/formula/other-rows.ts";
import { quoteColumn } from "../../engine/formula/quoting.ts";
import type { CellReference } from "../../engine/graph/node-insights.ts";
import { code, quote } from "../../engine/message-text.ts";
import { freeName, namesOf } from "../../engine/plan/column-names.ts";
import { type Expression, ref } from "../../engine/plan/expressions.ts";
import type { NamedCall } from "../../engine/plan/windows.ts";
import type { Report } from "../../engine/validation/report.ts";

/** One of this node's columns. It has no `column` while its type is missing or wrong. */
export interface Declared {
  readonly name?: string;
  readonly column?: Column;
}

export class Operands {
  private readonly calls = new Map<string, NamedCall>();
  /** How far back each of this node's columns is read. */
  private readonly depths: number[] = [];

  constructor(
    private readonly input: readonly Column[],
    private readonly own: readonly Declared[],
  ) {}

  /** The input's values on other rows. */
  get neighbours(): NamedCall[] {
    return [...this.calls.values()];
  }

  workingName(index: number, distance = 0): string {
    return this.free(`_running${index + 1}${distance ? `_back${distance}` : ""}`);
  }

  /** Ask once every formula has been checked. */
  earlierNames(index: number): string[] {
    return Array.from({ length: this.depths[index] ?? 0 }, (_, step) => this.workingName(index, step + 1));
  }

  /** For the expression of the column at `index`. What it names is added to `cells`. */
  inExpression(index: number, report: Report, cells: CellReference[]): Resolve {
    return (reference) => {
      const { column: syntax, offset, span } = reference;
      const place = this.placeOf(syntax.name);
      const isOwn = place >= 0 && (offset < 0 || (offset === 0 && place < index));
      const declared = this.own.flatMap(({ column }) => column ?? []);
      const advice = place < 0 && !namesOf(this.input).includes(syntax.name) && multiRowAdvice(syntax.name);
      if (advice) throw new FormulaFault(advice, span);
      cells.push({ name: syntax.name, offset, isOwn, span });
      if (!isOwn && (place < 0 || namesOf(this.input).includes(syntax.name)))
        return this.inputValue(mentionedColumn(syntax, [...this.input, ...declared], report), offset);

      if (!this.own[place]?.column) return undefined;
      const { type } = mentionedColumn(syntax, declared, report);
      if (!isOwn) throw new FormulaFault(aheadText(reference, place === index), span);
      this.depths[place] = Math.max(this.depths[place] ?? 0, -offset);
      return ref({ name: this.workingName(place, -offset), type });
    };
  }

  /** For `start` and `resetWhen`, which see one row of the input. */
  onInputRow(setting: string, report: Report): Resolve {
    return ({ column: syntax, offset, span }) => {
      if (offset !== 0)
        throw new FormulaFault(
          `${code(setting)} sees one row of the input, so it cannot use ${offset < 0 ? "previous" : "next"}(…).`,
          span,
        );
      if (this.placeOf(syntax.name) >= 0 && !namesOf(this.input).includes(syntax.name))
        throw new FormulaFault(
          `${quote(syntax.name)} is made by this node, and ${code(setting)} sees only the input's columns.`,
          span,
        );
      return ref(mentionedColumn(syntax, this.input, report));
    };
  }

  private placeOf(name: string): number {
    return this.own.findIndex((each) => each.name === name);
  }

  private inputValue(column: Column, offset: number): Expression {
    if (offset === 0) return ref(column);
    const name = this.free(
      `_input${this.input.indexOf(column) + 1}_${offset < 0 ? "back" : "ahead"}${Math.abs(offset)}`,
    );
    this.calls.set(name, { name, call: { kind: "offset", value: ref(column), offset } });
    return ref({ name, type: column.type });
  }

  private free(wanted: string): string {
    return freeName(wanted, namesOf(this.input));
  }
}

/** For another row's value as Alteryx writes it: `[Row-1:stock]`. */
function multiRowAdvice(written: string): string | undefined {
  const [, sign, rows, name] = /^row([-+])([1-9]\d*):(.+)$/i.exec(written) ?? [];
  if (!name) return undefined;
  const call = `${sign === "-" ? "previous" : "next"}(${quoteColumn(name)}${rows === "1" ? "" : `, ${rows}`})`;
  return `there is no column ${quote(written)}; write ${call}.`;
}

/** Why one of this node's columns is not known yet. */
function aheadText({ column: { name }, offset }: Reference, isItself: boolean): string {
  const previous = `previous(${quoteColumn(name)})`;
  if (offset > 0)
    return `${quote(name)} is made by this node, and its later rows are not computed yet; next(…) takes only input columns.`;
  return isItself
    ? `${quote(name)} is the value that is being computed; write ${previous} for its value on the row before.`
    : `${quote(name)} is computed after this column; move it up, or write ${previous} for its value on the row before.`;
}
