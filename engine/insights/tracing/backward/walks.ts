// The rule for a walk: it is made again, with each row keeping the numbers of its start and of the links that it took.
import { freeName, namesOf } from "../../../plan/column-names.ts";
import { call, kept, ref, test, whole } from "../../../plan/expressions.ts";
import { tracedColumns } from "../../../plan/provenance.ts";
import { withRowId } from "../../../plan/row-ids.ts";
import { filter, keep, project, type Step, unnest, walk } from "../../../plan/steps.ts";
import { INTEGER, listOf } from "../../../plan/type-rules.ts";
import { findRows, rowsIn } from "../row-sets.ts";
import { type Demand, type Operand, type TracedColumn, type Wanted, WHOLE_ROW } from "./demands.ts";

const asOperands = (columns: Iterable<TracedColumn>): Operand[] => [...columns].map((column) => ({ column }));

/** The columns of the start and of the links that go into these, once a link has been taken. */
function columnsBehind({ next }: Step<"walk">, columns: readonly TracedColumn[]): Set<TracedColumn> {
  const before = (column: TracedColumn): TracedColumn[] => {
    const value = next.find(({ name }) => name === column)?.value;
    return value ? tracedColumns(value).map((each) => each.column) : [column];
  };
  const found = new Set(columns.flatMap(before));
  for (const column of found) for (const each of before(column)) found.add(each);
  return found;
}

export async function walkDemands(step: Step<"walk">, { columns, rows, reader }: Wanted): Promise<Demand[]> {
  const { start, links } = step;
  const named = (name: string): string => freeName(name, namesOf([...start.columns, ...links.columns]));
  const origin = { name: named("_start"), type: INTEGER };
  const link = { name: named("_link"), type: INTEGER };
  const taken = { name: named("_taken"), type: listOf(INTEGER) };
  const numbered = withRowId(start, origin);
  const walked = walk(
    project(numbered, [...numbered.columns.map(kept), { name: taken.name, value: call("list_where", taken.type) }]),
    withRowId(links, link),
    { ...step, next: [...step.next, { name: taken.name, value: call("append", taken.type, ref(taken), ref(link)) }] },
  );
  const found = await reader.unordered(keep(rowsIn(walked, rows)[0], [origin, taken]));
  const unmoved = filter(found, test("equal", call("length", INTEGER, ref(taken)), whole(0)));
  const behind = [...columnsBehind(step, columns)];
  const isOf = (names: readonly string[]) => (column: TracedColumn) => column === WHOLE_ROW || names.includes(column);
  return [
    { input: start, rows: await findRows(reader, unmoved, ref(origin)), operands: asOperands(columns) },
    {
      input: start,
      rows: await findRows(reader, found, ref(origin)),
      operands: asOperands(behind.filter((column) => column !== WHOLE_ROW).filter(isOf(namesOf(start.columns)))),
    },
    {
      input: links,
      rows: await findRows(reader, unnest(found, [taken])[0], ref({ ...taken, type: INTEGER })),
      operands: asOperands(behind.filter(isOf(namesOf(links.columns)))),
    },
  ];
}
