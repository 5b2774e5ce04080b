import type { Column } from "../../schemas/column-types.ts";
import type { SortKey } from "../../schemas/window.ts";
import { roleOf, wordsOf } from "../shared/column-roles.ts";

/** Dates that are still to come. */
const DEADLINES = /^(due|expiry|expires|expiration|deadline|before|until)$/;

/** The order of a side's rows in plain words, such as "oldest first, by received". */
export function orderInWords(sortBy: readonly SortKey[] = [], columns: readonly Column[]): string {
  const [first] = sortBy;
  if (!first?.column) return "in input order";
  const column = columns.find(({ name }) => name === first.column);
  const ends = (): readonly [string, string] => {
    if (column?.type.kind === "text") return ["from A to Z", "from Z to A"];
    if (!column || !["date", "period"].includes(roleOf(column))) return ["lowest first", "highest first"];
    return wordsOf(column.name).some((word) => DEADLINES.test(word))
      ? ["soonest first", "latest first"]
      : ["oldest first", "newest first"];
  };
  return `${ends()[first.direction === "desc" ? 1 : 0]}, by ${first.column}`;
}
