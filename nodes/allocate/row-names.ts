// What an explanation calls a row: "lot 7", or else "supply row 3".
import type { Cell, Column } from "../../schemas/column-types.ts";
import { namesOf } from "../../engine/plan/column-names.ts";
import { ref, TRUE } from "../../engine/plan/expressions.ts";
import type { RowReader } from "../../engine/plan/row-reader.ts";
import { aggregate, type Plan } from "../../engine/plan/steps.ts";
import type { NamedAggregate } from "../../engine/plan/windows.ts";
import { roleOf, wordsOf } from "../shared/column-roles.ts";
import type { Side } from "./settings.ts";
import type { Queue } from "./validation.ts";

const THINGS = /^(lot|batch|sale|payment|receipt|purchase|delivery|shipment|trade|bill|job|shift|request|booking)$/;
const ID_WORDS = /^(id|uuid|guid|key|code|no|nr|num|number|ref|#)$/;
const MOST_TRIED = 3;

export const namesThings = (column: Column): boolean =>
  ["integer", "text"].includes(column.type.kind) &&
  (roleOf(column) === "id" || THINGS.test(wordsOf(column.name).join()));

/** The first that looks like an id and is one, as the `customer_id` of a payment is not. */
export async function namingColumn(input: Plan, queue: Queue, reader: RowReader): Promise<Column | undefined> {
  const taken = namesOf([queue.quantity, ...queue.keyColumns]);
  const candidates = input.columns.filter((each) => namesThings(each) && !taken.includes(each.name));
  for (const column of candidates.slice(0, MOST_TRIED)) {
    const counts: NamedAggregate[] = [
      { name: "rows", aggregate: { function: "count", value: TRUE } },
      { name: "values", aggregate: { function: "count_distinct", value: ref(column) } },
    ];
    const [[rows, values] = []] = await reader.cachedRows(aggregate(input, [], counts));
    if (rows === values) return column;
  }
  return undefined;
}

export function rowName(side: Side, row: number, column: Column | undefined, id: Cell): string {
  if (!column) return `${side} row ${row.toLocaleString("en")}`;
  const words = wordsOf(column.name);
  const thing = words.filter((word) => !ID_WORDS.test(word)).join(" ");
  return `${thing || `${side} ${column.name}`} ${id}`;
}
