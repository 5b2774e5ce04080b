// What a compiled node can tell of its rows.
import type { Fix } from "../../schemas/changes.ts";
import type { Cell, DataType } from "../../schemas/column-types.ts";
import type { Reason } from "../../schemas/journey.ts";
import type { Path } from "../../schemas/json.ts";
import type { Span } from "../../schemas/problem.ts";
import type { Expression } from "../plan/expressions.ts";
import type { RowReader } from "../plan/row-reader.ts";
import type { Plan, WindowSpec } from "../plan/steps.ts";
import type { NamedCall } from "../plan/windows.ts";

/** What is known of the rows behind one value. */
export interface ExplanationFacts {
  readonly value: Cell;
  /** The row's own value of the column that the call takes. */
  readonly own: Cell;
  readonly count: number;
  /** The rows that lack the value, or either of two. */
  readonly nulls: number;
  /** For a ranking: the rows before this one's ties, and all the rows of its partition. */
  readonly ahead?: number;
  readonly partitionSize?: number;
  /** The first few, in window order. */
  readonly first: readonly { readonly inputRow: number; readonly value: Cell; readonly with?: Cell }[];
}

export interface DerivedColumn extends NamedCall {
  /** One sentence on how the value came about. */
  explain(facts: ExplanationFacts): string;
}

/** A cell that a formula names: `qty`, or `previous(stock, 2)`. */
export interface CellReference {
  readonly name: string;
  /** In rows. Negative is earlier in window order. */
  readonly offset: number;
  /** Whether it is the value that the node computes, rather than the input's. */
  readonly isOwn: boolean;
  /** Of the bare name, or of the whole call. */
  readonly span: Span;
}

/** What a reference came to on one row. */
export interface ReferencedValue {
  readonly value: Cell;
  readonly type: DataType;
  /** In the output for the node's own value, and else in the input. Missing when the partition has no such row. */
  readonly row?: number;
}

/** A column that a formula computes row after row. */
export interface FormulaColumn {
  readonly name: string;
  /** The setting that holds its formula. */
  readonly path: Path;
  /** Its value before a partition's first row, over that row's input columns. */
  readonly start: Expression;
  readonly references: readonly CellReference[];
  /** Given a value for each reference: the formula with those filled in, and a sentence that quotes it. */
  explain(values: readonly ReferencedValue[]): { formula: string; sentence: string };
}

/** How a node's columns come from windows over its input. Such a node keeps every input column. */
export interface Derivation {
  /** Every input row, in order, with any working columns that `spec` needs. */
  readonly rows: Plan;
  readonly spec: WindowSpec;
  readonly columns: readonly (DerivedColumn | FormulaColumn)[];
}

/** A cell of a node's output. */
export interface OutputCell {
  /** From 1. The output has such a row. */
  readonly row: number;
  readonly column: string;
  /** The whole row, by column. */
  readonly cells: ReadonlyMap<string, Cell>;
}

/** Some rows of one of a node's inputs. */
export interface InputRows {
  /** The input's place in `CompileContext.inputs`. */
  readonly input: number;
  /** Their numbers in that input, from 1, in the order to list them. A plan holds them in its first column. */
  readonly rows: readonly number[] | Plan;
  /** The input's columns that count. */
  readonly columns: readonly string[];
}

/** Explains the values of an output whose rows are not its input's, such as pairs of rows. */
export interface Explainer {
  /** The output's columns that can be asked about. */
  readonly columns: readonly string[];
  explain(cell: OutputCell, reader: RowReader): Promise<{ sentence: string; sources: readonly InputRows[] }>;
}

/** What one of a node's inputs gave to a value. */
export interface StepInput {
  /** The `outputName` of what is wired there. */
  readonly name: string;
  /** How many of its rows went into the value, or matched the value's row. */
  readonly rowCount: number;
  /** The columns whose cells went into the value. */
  readonly used: readonly string[];
  readonly first?: Pick<OutputCell, "row" | "cells">;
}

/** A cell that is being traced. */
export interface StepFacts extends OutputCell {
  readonly port: number;
  /** As in `CompileContext.inputs`. Inputs that have the same rows are one and the same here. */
  readonly inputs: readonly StepInput[];
  /** For a total row that the node adds: the key columns that it spans. */
  readonly spannedKeys: readonly string[];
  /** On how many of the first input's rows behind the value a condition holds. */
  countWhere(condition: Expression): Promise<number>;
}

/** A row of one of a node's inputs that is being followed forward. */
export interface ArrivingRow extends Omit<OutputCell, "column"> {
  /** The input's place in `CompileContext.inputs`. */
  readonly input: number;
  /** That input with only this row. */
  readonly alone: Plan;
  /** For each port, how many of its rows come from the row that is followed. */
  readonly counts: readonly number[];
  /** Whether the first port has none. */
  readonly isDropped: boolean;
  /** The `outputName` of what is wired to each input. */
  readonly inputNames: readonly string[];
  nodeName(id: string): string;
}

/** A reason as a node gives it, which knows its inputs only by their places. */
export interface Remark extends Omit<Reason, "blamed"> {
  readonly blamed?: readonly Pick<ArrivingRow, "input" | "row">[];
}

/** Why a row was dropped, or anything worth knowing of one that was not, in whole sentences. */
export type Fate = (row: ArrivingRow, reader: RowReader) => Promise<string | Remark | Remark[] | undefined>;

export interface Advice {
  readonly message: string;
  /** The columns that it is about. A fix that would change another's values is not offered. */
  readonly columns?: readonly string[];
  readonly fix?: Fix;
  /** Offered where `fix` would not be safe. */
  readonly fallback?: Fix;
}

/** Something in the data that may make a result other than was meant. It is only ever asked in the editor. */
export interface Hint {
  readonly evidence: Plan;
  /** Given the first row of the evidence, when it has one. */
  advise(first: readonly Cell[]): Advice | undefined;
}
