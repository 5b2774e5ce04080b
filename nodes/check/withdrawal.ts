// Takes the groups that failed a check out of an earlier node.
import type { Column } from "../../schemas/column.ts";
import type { ValidationContext } from "../../engine/graph/contract.ts";
import { widened } from "../../engine/plan/conversions.ts";
import { ref } from "../../engine/plan/expressions.ts";
import { join, type KeyPair, type Plan } from "../../engine/plan/steps.ts";
import { commonType, typeNoun } from "../../engine/plan/types.ts";
import { quote, suggestion } from "../../engine/words.ts";
import { type CaseSettings, folded } from "../shared/keys.ts";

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
export function withoutGroups(rows: Plan, failed: Plan, keys: readonly Column[], settings: CaseSettings): Plan {
  const on = keys.flatMap((key): KeyPair[] => {
    const own = rows.columns.find(({ name }) => name === key.name);
    const type = own && commonType(own.type, key.type);
    if (!type) return [];
    return [{ left: folded(widened(ref(own), type), settings), right: folded(widened(ref(key), type), settings) }];
  });
  return on.length === keys.length ? join(rows, failed, { how: "anti", on, nullsMatch: true }) : rows;
}
