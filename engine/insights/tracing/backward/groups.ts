// The rules for steps that make one row of many.
import { columnsUsed, type Expression, ref, substituted, test, whole } from "../../../plan/expressions.ts";
import { digest } from "../../../plan/fingerprint.ts";
import { showsKey } from "../../../plan/group-keys.ts";
import { aggregate, filter, join, type Plan, type Step, withWindows } from "../../../plan/steps.ts";
import { aggregateType } from "../../../plan/windows.ts";
import { rowsIn, type RowSet } from "../row-sets.ts";
import { type Demand, operandsOf, type Selection, type Wanted, WHOLE_ROW, withKeys } from "./demands.ts";

function firstOfEach(rows: Plan, keys: readonly Expression[]): Plan {
  const [numbered, [place]] = withWindows(rows, { partitionBy: keys, orderBy: [] }, [
    { kind: "ranking", function: "row_number" },
  ]);
  return filter(numbered, test("equal", place, whole(1)));
}

/** A key as it follows from the step's own columns. */
function shownKey(step: Step<"aggregate">, key: Expression): Expression | undefined {
  const showing = (value: Expression): Expression | undefined => {
    const found = step.aggregates.find(
      (each) => showsKey(step, each.aggregate) && digest(each.aggregate.value) === digest(value),
    );
    return found && ref({ name: found.name, type: aggregateType(found.aggregate) });
  };
  const columns = new Map(
    step.input.columns.flatMap((column) =>
      columnsUsed(key).includes(column.name) ? [[column.name, showing(ref(column))]] : [],
    ),
  );
  return (
    showing(key) ?? ([...columns.values()].every(Boolean) ? substituted(key, (name) => columns.get(name)) : undefined)
  );
}

/** The keys are read from the step's own rows where it shows them, since those are most likely stored. */
function inGroups(step: Step<"aggregate">, rows: RowSet): Selection {
  const { input, groupBy } = step;
  const shown = groupBy.flatMap((key) => shownKey(step, key) ?? []);
  if (shown.length === groupBy.length) return withKeys(groupBy, rowsIn(step, rows)[0], shown);
  const keys = aggregate(
    input,
    groupBy,
    groupBy.map((value, index) => ({ name: `key${index}`, aggregate: { function: "first", value } })),
  );
  return withKeys(groupBy, rowsIn(keys, rows)[0], keys.columns.map(ref));
}

export function aggregateDemands(step: Step<"aggregate">, { columns, rows }: Wanted): Demand[] {
  const { input, groupBy } = step;
  const members = inGroups(step, rows);
  const firsts: Selection = (all) => firstOfEach(members(all), groupBy);
  return columns.map((column) => {
    const found = step.aggregates.find(({ name }) => name === column)?.aggregate;
    if (!found) return { input, rows: members, operands: [{ column: WHOLE_ROW }] };
    const { value, where } = found;
    if (showsKey(step, found)) return { input, rows: firsts, operands: operandsOf([value]) };
    const countsRows = found.function === "count" && value.kind === "literal";
    return {
      input,
      rows: where ? (all) => filter(members(all), where) : members,
      operands: operandsOf(countsRows ? groupBy : [value, found.with]),
    };
  });
}

/** A member comes from the first row in which it is a child, or else a parent. Its counts may rest on any link. */
export function tallyDemands(step: Step<"tally">, { columns, rows }: Wanted): Demand[] {
  const { input, parent, child } = step;
  const [member] = step.columns;
  if (!member || columns.some((column) => column !== member.name && column !== WHOLE_ROW))
    return [{ input, rows: (all) => all, operands: operandsOf([parent, child]) }];
  const [members] = rowsIn(step, rows);
  const roots = join(members, input, { how: "anti", on: [{ left: ref(member), right: child }] });
  const naming = (end: Expression, among: Plan): Demand => ({
    input,
    rows: (all) => firstOfEach(withKeys([end], among, [ref(member)])(all), [end]),
    operands: columns.flatMap((column) => operandsOf(column === WHOLE_ROW ? [] : [end])),
  });
  return [naming(child, members), naming(parent, roots)];
}
