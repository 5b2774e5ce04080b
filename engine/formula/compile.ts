// Type-checks a formula and makes an expression of it. Nothing of its text goes any further.
import type { Column } from "../../schemas/column-types.ts";
import type { Span } from "../../schemas/problem.ts";
import { counted, quote, suggestion } from "../message-text.ts";
import { namesOf } from "../plan/column-names.ts";
import { type Expression, literal, ref } from "../plan/expressions.ts";
import { BOOLEAN, TEXT, typeNoun } from "../plan/type-rules.ts";
import type { Environment } from "../validation/environment.ts";
import { parameterValue } from "../validation/parameters.ts";
import type { Report } from "../validation/report.ts";
import { type Argument, type Compile, isUntyped, NULL, typedAs } from "./arguments.ts";
import { FormulaFault } from "./faults.ts";
import { acceptsCount, FORMULA_FUNCTIONS, signatureOf } from "./functions/all.ts";
import { choice } from "./functions/choices.ts";
import { foreignAdvice, foreignCallsIn } from "./functions/foreign-names.ts";
import { THIS } from "./keywords.ts";
import { cast, numberLiteral, typedLiteral } from "./literals.ts";
import { OPERATORS } from "./operators.ts";
import { namesOtherRow, oneRowFault, OTHER_ROW_FUNCTIONS, referenceOf, type Resolve } from "./other-rows.ts";
import { columnsIn, parseFormula, type Syntax, type SyntaxOf } from "./syntax.ts";

export interface FormulaScope extends Environment {
  readonly columns: readonly Column[];
  readonly report: Report;
  /** The column that the formula computes. */
  readonly making?: string;
  /** Columns whose own formulas are wrong. Using one is no further mistake. */
  readonly broken?: ReadonlySet<string>;
  /** For a running formula, which sees other rows: finds every column that it names, in place of `columns`. */
  readonly resolve?: Resolve;
  /** The column that `this` stands for. Null checks only what does not depend on it. */
  readonly subject?: Column | null;
}

const OVER_ROWS = /^(sum|avg|average|count|counta|min|max|median|stdev|stddev|percentile|lag|lead|rank|row_number)$/;

/** The nearest names, such as hour(), would drop the rest of the duration. */
const SECONDS_IN = new Map(Object.entries({ minutes: 60, hours: 3600 }));

const spanOf = ({ from, to }: Span): Span => ({ from, to });

class Compiler {
  constructor(
    private readonly text: string,
    private readonly scope: FormulaScope,
  ) {}

  /** Reports a fault and goes on, so that the other parts are checked too. */
  attempt<T>(work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof FormulaFault)) throw error;
      return this.report(error);
    }
  }

  report({ span, message }: FormulaFault): undefined {
    return this.scope.report.error(`At position ${span.from + 1}, ${message}`, span);
  }

  compile(syntax: Syntax): Expression | undefined {
    const value = this.attempt(() => this.expressionOf(syntax));
    return value && this.scope.report.produces(value, spanOf(syntax));
  }

  private expressionOf(syntax: Syntax): Expression | undefined {
    switch (syntax.kind) {
      case "number":
        return numberLiteral(syntax);
      case "text":
        return literal(syntax.value, TEXT);
      case "typed":
        return typedLiteral(syntax);
      case "constant":
        return syntax.word === "null" ? NULL : literal(syntax.word, BOOLEAN);
      case "column":
        return this.column(syntax);
      case "parameter":
        return this.parameter(syntax);
      case "operator":
        return this.apply(OPERATORS[syntax.name], syntax.args, quote(syntax.name.replace(/ and$/, "")));
      case "call":
        if (namesOtherRow(syntax)) return this.onOtherRow(syntax);
        return this.apply(
          this.attempt(() => functionOf(syntax, !!this.scope.resolve)),
          syntax.args,
          syntax.name.toLowerCase(),
        );
      case "choice":
        return this.apply(
          (args) => (syntax.hasSubject ? choice(args.slice(1), args[0]) : choice(args)),
          syntax.args,
          '"case"',
        );
      case "cast":
        return this.apply(([value]) => cast(syntax, value), syntax.args, "cast");
    }
  }

  private isSubject({ from, to }: Span): boolean {
    return this.scope.subject !== undefined && this.text.slice(from, to).toLowerCase() === THIS;
  }

  private column(syntax: SyntaxOf<"column">): Expression | undefined {
    const { columns, broken, report, resolve, subject } = this.scope;
    if (this.isSubject(syntax)) return subject ? ref(subject) : undefined;
    if (resolve) return resolve({ column: syntax, offset: 0, span: spanOf(syntax) });
    return broken?.has(syntax.name) ? undefined : ref(mentionedColumn(syntax, columns, report));
  }

  private onOtherRow(syntax: SyntaxOf<"call">): Expression | undefined {
    const { resolve } = this.scope;
    if (!resolve) throw oneRowFault(syntax);
    const [, rows] = syntax.args;
    const count = rows && this.compile(rows);
    return rows && !count ? undefined : resolve(referenceOf(syntax, this.text, count));
  }

  private parameter(syntax: SyntaxOf<"parameter">): Expression {
    this.scope.report.mention({ kind: "parameter", name: syntax.name, span: spanOf(syntax) });
    const found = parameterValue(syntax.name, this.scope.parameters);
    if (typeof found !== "string") return literal(found.value, found.type);
    throw new FormulaFault(found.charAt(0).toLowerCase() + found.slice(1), syntax);
  }

  private apply(compile: Compile | undefined, given: readonly Syntax[], receiver: string): Expression | undefined {
    const { making, subject } = this.scope;
    const args = given.flatMap((syntax): Argument[] => {
      const { from, to } = syntax;
      const value = this.compile(syntax);
      const [first] = columnsIn(syntax);
      const blame = { column: first && this.isSubject(first) ? subject?.name : first?.name, making };
      return value ? [{ value, from, to, source: this.text.slice(from, to), receiver, blame }] : [];
    });
    return args.length === given.length ? compile?.(args as unknown as Parameters<Compile>[0], this.scope) : undefined;
  }
}

/** Records the mention, and throws a FormulaFault unless there is such a column. */
export function mentionedColumn(syntax: SyntaxOf<"column">, columns: readonly Column[], report: Report): Column {
  const { name } = syntax;
  const column = columns.find((each) => each.name === name);
  // Build writes [] for a value that is not given yet.
  if (!column && !name) throw new FormulaFault("a value is missing.", syntax);
  report.mention({ kind: "column", name, column, span: spanOf(syntax) });
  if (column) return column;
  if (name.toLowerCase() === THIS && !namesOf(columns).some((each) => each.toLowerCase() === THIS))
    throw new FormulaFault(
      `there is no column ${quote(name)}; the bare word stands for a column only in a formula for several columns at once.`,
      syntax,
    );
  throw new FormulaFault(`there is no column ${quote(name)}${suggestion(name, namesOf(columns))}`, syntax);
}

function functionOf(syntax: SyntaxOf<"call">, isRunning: boolean): Compile {
  const name = syntax.name.toLowerCase();
  const found = FORMULA_FUNCTIONS.get(name);
  if (found && acceptsCount(found, syntax.args.length)) return found.compile;
  if (found) {
    const message = `${name} is given ${counted(syntax.args.length, "argument")}, but it is ${signatureOf(name, found)}.`;
    throw new FormulaFault(message, syntax);
  }
  throw noFunction(syntax, adviceOn(name, syntax.args.length, isRunning));
}

const noFunction = ({ name, from }: { name: string; from: number }, advice: string): FormulaFault =>
  new FormulaFault(`there is no function ${quote(name)}${advice}`, { from, to: from + name.length });

function adviceOn(name: string, count: number, isRunning: boolean): string {
  if (isRunning && /^(lag|prev|prior)$/.test(name)) return "; write previous(…).";
  if (isRunning && name === "lead") return "; write next(…).";
  if ((isRunning || count > 1) && /^(min|max)$/.test(name))
    return `; write ${name === "min" ? "least" : "greatest"}(…).`;
  if (count > 1 && name === "sum") return "; write a + b, with coalesce(a, 0) for a value that may be null.";
  if (OVER_ROWS.test(name))
    return `; a formula sees ${isRunning ? "single rows" : "one row"}, so use a Window or an Aggregate node.`;
  if (SECONDS_IN.has(name)) return `; for a duration in ${name}, write seconds(…) / ${SECONDS_IN.get(name)}.`;
  return (
    foreignAdvice(name) ??
    suggestion(name, [...FORMULA_FUNCTIONS.keys(), ...(isRunning ? Object.keys(OTHER_ROW_FUNCTIONS) : [])])
  );
}

export function checkFormula(text: string | undefined, scope: FormulaScope): Expression | undefined {
  if (!text?.trim()) return scope.report.error("Write a formula.");
  const compiler = new Compiler(text, scope);
  const syntax = compiler.attempt(() => parseFormula(text));
  if (syntax) return compiler.compile(syntax);
  // A formula from another tool seldom parses, and its functions are what most needs changing.
  for (const { advice, ...found } of foreignCallsIn(text)) compiler.report(noFunction(found, advice));
  return undefined;
}

export function checkCondition(text: string | undefined, scope: FormulaScope): Expression | undefined {
  if (!text?.trim()) return scope.report.error("Give a condition.");
  const value = checkFormula(text, scope);
  if (value && isUntyped(value)) return typedAs(value, BOOLEAN);
  if (!value || value.type.kind === "boolean") return value;
  const message = `At position 1, ${quote(text)} is ${typeNoun(value.type)}, but a condition must be true or false.`;
  return scope.report.error(message, { from: 0, to: text.length });
}
