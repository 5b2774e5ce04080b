// Takes the groups that failed a check out of an earlier node.
import type { Column } from "../../schemas/column-types.ts";
import type { CompileContext, DataCheck, ValidationContext } from "../../engine/graph/node-definition.ts";
import { listed, quote, suggestion } from "../../engine/message-text.ts";
import { namesOf } from "../../engine/plan/column-names.ts";
import { widened } from "../../engine/plan/conversions.ts";
import { allOf, anyOf, type Expression, isPresent, not, ref, test, whole } from "../../engine/plan/expressions.ts";
import { fingerprint } from "../../engine/plan/fingerprint.ts";
import { carryingRowId, withRowId } from "../../engine/plan/row-ids.ts";
import { unusedName } from "../../engine/plan/row-preserving-chains.ts";
import { filter, join, keep, type KeyPair, type Plan, withWindows } from "../../engine/plan/steps.ts";
import { commonType, INTEGER, typeNoun } from "../../engine/plan/type-rules.ts";
import { WHOLE_PARTITION } from "../../engine/plan/windows.ts";
import { type CaseSettings, folded, keysOf } from "../shared/keys.ts";

export function checkWithdrawal(id: string, keys: readonly Column[], { earlier, report }: ValidationContext): void {
  const nodes = earlier();
  const columns = nodes.get(id);
  if (!columns) return report.error(`No node ${quote(id)} comes before this one${suggestion(id, [...nodes.keys()])}`);
  for (const { name, type } of keys) {
    const there = columns.find((column) => column.name === name);
    if (!there) report.error(`${quote(id)} has no column ${quote(name)}, which the key needs.`);
    else if (!commonType(type, there.type))
      report.error(`${quote(name)} is ${typeNoun(there.type)} in ${quote(id)}, but ${typeNoun(type)} here.`);
  }
}

/** The rows whose key no failed row has. An output that lacks the key, such as a file's bad lines, is left whole. */
function withoutGroups(rows: Plan, failed: Plan, settings: CaseSettings): Plan {
  const on = failed.columns.flatMap((key): KeyPair[] => {
    const own = rows.columns.find(({ name }) => name === key.name);
    const type = own && commonType(own.type, key.type);
    if (!type) return [];
    return [{ left: folded(widened(ref(own), type), settings), right: folded(widened(ref(key), type), settings) }];
  });
  return on.length === failed.columns.length ? join(rows, failed, { how: "anti", on, nullsMatch: true }) : rows;
}

export const lacksKey = (keys: readonly Column[]): Expression => anyOf(keys.map((key) => test("is_null", ref(key))));

export interface Rules {
  /** The message of the first rule that a row fails, else null. */
  readonly failure: Expression;
  readonly keys: readonly Column[];
  readonly settings: CaseSettings;
}

/** A row that passes must not be withdrawn with another that has no key either. */
function takenAlong(rows: Plan, foundBy: readonly Column[], { failure, keys, settings }: Rules, id: string): DataCheck {
  const [grouped, [failures]] = withWindows(
    filter(rows, lacksKey(keys)),
    { partitionBy: keysOf(foundBy, settings), orderBy: [] },
    [{ kind: "framed", function: "count", value: failure, frame: WHOLE_PARTITION }],
  );
  const names = listed(namesOf(keys).map(quote), "or");
  return {
    severity: "error",
    offenders: keep(filter(grouped, allOf([test("greater", failures, whole(0)), test("is_null", failure)])), keys),
    finding: () => ({
      path: "withdrawFrom",
      message: `A failed row has no ${names}, so in ${quote(id)} it cannot be told from one that passes; fill the key in, or withdraw from a later node.`,
    }),
  };
}

/** The input, computed again without the failed groups. A failed row with a null in its key goes alone. */
export function withdrawn(id: string, rules: Rules, context: CompileContext): { passed: Plan; check: DataCheck } {
  const { failure, keys, settings } = rules;
  const { input } = context;
  const rowId = { name: unusedName(input, "_origin"), type: INTEGER };
  const [traced] = context.outputsOf(id).flatMap((source) => {
    const rows = carryingRowId(input, source, rowId);
    return rows ? { source, rows } : [];
  });
  const failing = (rows: Plan, ...also: Expression[]): Plan => filter(rows, allOf([isPresent(failure), ...also]));
  const failedKeys = keep(traced ? failing(input, not(lacksKey(keys))) : failing(input), keys);

  function withdraw(rows: Plan): Plan {
    if (!traced || fingerprint(rows) !== fingerprint(traced.source)) return withoutGroups(rows, failedKeys, settings);
    const others = withoutGroups(withRowId(rows, rowId), keep(failing(traced.rows, lacksKey(keys)), [rowId]), {});
    return withoutGroups(keep(others, rows.columns), failedKeys, settings);
  }

  return {
    // Withdrawn again at the end, since a failed key can also come by another branch.
    passed: withoutGroups(context.recomputed(id, withdraw), failedKeys, settings),
    check: traced ? takenAlong(traced.rows, [rowId], rules, id) : takenAlong(input, keys, rules, id),
  };
}
