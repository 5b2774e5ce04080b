// Follows a window node's rows from its input to the screen.
import { Fault } from "../errors.ts";
import { planOf, recompiled } from "../graph/compiled-nodes.ts";
import type { NodeAnalysis } from "../graph/node-analysis.ts";
import type { Derivation } from "../graph/node-insights.ts";
import { freeName, namesOf } from "../plan/column-names.ts";
import { ascending, type Expression, kept, ref, test } from "../plan/expressions.ts";
import { join, type Plan, project, sort, window, withRowNumbers, withWindows } from "../plan/steps.ts";
import { INTEGER } from "../plan/type-rules.ts";

export interface WindowRows extends Derivation {
  /** The number of the input row, in `rows` and in `shown`. */
  readonly id: Expression;
  /** The output's rows in the order that they are shown. */
  readonly shown: Plan;
  /** In window order: the output's columns, then each row's number in the output and that of its partition. */
  readonly marked?: Plan;
}

/** The node is compiled again over an input with row numbers, which it carries along like any other column. */
export function windowRowsOf({ node, compiledNode }: NodeAnalysis, inWindowOrder = false): WindowRows {
  const [feed] = compiledNode?.feeds ?? [];
  if (!compiledNode?.compiled.derivation || !feed)
    throw new Fault(`${node.id} is not a window or matching node, so it has no source rows to show.`);
  const { columns } = compiledNode.compiled.outputs[0];
  const named = (wanted: string): string => freeName(wanted, namesOf(columns));
  const name = named("_input_row");
  const id = ref({ name, type: INTEGER });
  const numbered = window(planOf(feed), { partitionBy: [], orderBy: [] }, [
    { name, call: { kind: "ranking", function: "row_number" } },
  ]);
  const { outputs, derivation } = recompiled(compiledNode, numbered);
  const identified = { ...(derivation as Derivation), id };
  if (!inWindowOrder) return { ...identified, shown: outputs[0] };

  const { rows, spec } = identified;
  const partitions = spec.partitionBy.map(ascending);
  const [banded, [band]] = withWindows(rows, { partitionBy: [], orderBy: partitions }, [
    { kind: "ranking", function: "dense_rank" },
  ]);
  const order = project(sort(banded, [...partitions, ...spec.orderBy]), [
    { name: named("_key"), value: id },
    { name: named("_band"), value: band },
  ]);
  const [key, bandColumn] = order.columns.map(ref) as [Expression, Expression];
  const [output, outputRow] = withRowNumbers(outputs[0]);
  const shown = join(order, output, { how: "inner", on: [{ left: key, right: id }] });
  const marks = [outputRow, bandColumn].map((value, index) => ({ name: named(`_mark${index}`), value }));
  return { ...identified, shown, marked: project(shown, [...columns.map(kept), ...marks]) };
}

export const isSame = (a: Expression, b: Expression): Expression => test("not", test("distinct", a, b));
