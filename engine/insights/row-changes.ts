// Compares two versions of an output, on all their rows.
import type { ChangedValue, RowChanges, SomeRows } from "../../schemas/advice.ts";
import type { Cell, Column } from "../../schemas/column-types.ts";
import { originalOf } from "../plan/copied-columns.ts";
import { allOf, call, type Expression, isPresent, isTrue, literal, not, ref, test, TRUE } from "../plan/expressions.ts";
import { fingerprint } from "../plan/fingerprint.ts";
import { carryingRowId, withRowId } from "../plan/row-ids.ts";
import { unusedName } from "../plan/row-preserving-chains.ts";
import { aggregate, filter, join, keep, limit, type Plan, selected, withRowNumbers } from "../plan/steps.ts";
import { INTEGER, NUMBER } from "../plan/type-rules.ts";
import type { RowReader } from "../plan/row-reader.ts";

/** A float's last digits depend on the order in which a sum happens to be taken. */
const FLOAT_NOISE = literal("1e-12", NUMBER);

/** Never null. */
export function differ(one: Expression, other: Expression): Expression {
  const isDistinct = test("distinct", one, other);
  if (one.type.kind !== "number") return isDistinct;
  const apart = call("abs", NUMBER, call("subtract", NUMBER, one, other));
  const noise = call("multiply", NUMBER, call("abs", NUMBER, one), FLOAT_NOISE);
  return allOf([isDistinct, not(isTrue(test("less", apart, noise)))]);
}

/** The plan and the steps under it of which each row gives at most one of its rows, nearest first. */
function rowSources(plan: Plan): Plan[] {
  const steps = [plan];
  for (const step of steps)
    if ("input" in step && step.kind !== "aggregate" && step.kind !== "repeat") steps.push(step.input);
  return steps;
}

/** Whether the longer is the same step, or a union that only has further parts at its end. */
function startsWith(longer: Plan, step: Plan): boolean {
  if (longer.kind !== "union" || step.kind !== "union") return fingerprint(longer) === fingerprint(step);
  const parts = longer.parts.map(fingerprint);
  return step.parts.every((part, index) => fingerprint(part) === parts[index]);
}

/**
 * A row is the same in both versions if it comes from the same row of a step that they share; failing one, by place.
 * Gives that step in each.
 */
function sharedSources(before: Plan, after: Plan): [Plan, Plan] | [] {
  const others = rowSources(after);
  for (const step of rowSources(before)) {
    const twin = others.find((other) => startsWith(other, step));
    if (twin) return [step, twin];
  }
  return [];
}

interface Version {
  /** The output's own columns, and an id. */
  readonly rows: Plan;
  readonly id: Expression;
  /** Only what is compared, under names that the other version does not have. */
  readonly compared: Plan;
}

function versionOf(plan: Plan, source: Plan | undefined, columns: readonly Column[], prefix: string): Version {
  const id = { name: unusedName(plan, "_row"), type: INTEGER };
  const rows = (source && carryingRowId(plan, source, id)) ?? withRowId(plan, id);
  const [numbered, place] = withRowNumbers(rows);
  const [compared] = selected(numbered, prefix, [ref(id), place, ...columns.map(ref)]);
  return { rows, id: ref(id), compared };
}

type Compared = [id: Expression, place: Expression, ...values: Expression[]];

/** The two plans have the same columns, but for their numeric types. */
export async function rowChanges(reader: RowReader, before: Plan, after: Plan): Promise<RowChanges> {
  const [source, twin] = sharedSources(before, after);
  const columns = before.columns.filter((column) => {
    const original = source && originalOf(before, column, source);
    return !original || !twin || original.name !== originalOf(after, column, twin)?.name;
  });
  const [old, fresh] = [versionOf(before, source, columns, "old"), versionOf(after, twin, columns, "new")];
  const [oldId, oldPlace, ...oldValues] = old.compared.columns.map(ref) as Compared;
  const [newId, newPlace, ...newValues] = fresh.compared.columns.map(ref) as Compared;
  const pairs = join(old.compared, fresh.compared, { how: "full", on: [{ left: oldId, right: newId }] });
  const isKept = allOf([isPresent(oldId), isPresent(newId)]);
  const changes = oldValues.map((value, index) => allOf([isKept, differ(value, newValues[index] as Expression)]));

  const firstRow = async (rows: Plan): Promise<Cell[]> => (await reader.cachedRows(limit(rows, 1)))[0] ?? [];
  const tests = [
    isKept,
    test("is_null", oldId),
    test("is_null", newId),
    test("unequal", oldPlace, newPlace),
    ...changes,
  ];
  const counting = tests.map((where, index) => ({
    name: `count${index}`,
    aggregate: { function: "count", value: TRUE, where } as const,
  }));
  const [keptRows = 0, added = 0, removed = 0, moved = 0, ...counts] = (
    await firstRow(aggregate(pairs, [], counting))
  ).map(Number);

  async function onlyIn(one: Version, other: Version, count: number): Promise<SomeRows | undefined> {
    if (count === 0) return undefined;
    const rows = join(one.rows, other.rows, { how: "anti", on: [{ left: one.id, right: other.id }] });
    return { count, first: await firstRow(keep(rows, before.columns)) };
  }

  async function exampleIn(index: number): Promise<ChangedValue | undefined> {
    const [column, isChanged, was, becomes] = [columns[index], changes[index], oldValues[index], newValues[index]];
    if (!column || !isChanged || !was || !becomes) return undefined;
    const [shown] = selected(filter(pairs, isChanged), "value", [oldPlace, was, becomes]);
    const [row, before = null, after = null] = await firstRow(shown);
    return { column, row: Number(row), before, after };
  }

  return {
    keptRows,
    added: await onlyIn(fresh, old, added),
    removed: await onlyIn(old, fresh, removed),
    isReordered: moved > 0 && added + removed === 0,
    columns: columns.flatMap(({ name }, index) => (counts[index] ? name : [])),
    changedValues: counts.reduce((sum, count) => sum + count, 0),
    example: await exampleIn(counts.findIndex(Boolean)),
  };
}
