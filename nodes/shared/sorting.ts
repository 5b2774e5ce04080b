import type { Column } from "../../schemas/column-types.ts";
import type { SortKey } from "../../schemas/window.ts";
import { present, type Report } from "../../engine/validation/report.ts";
import { type OrderKey, ref } from "../../engine/plan/expressions.ts";
import { listed } from "../../engine/message-text.ts";
import { checkColumn, checkNoRepeats, NOT_LIST } from "./columns.ts";
import { type CaseSettings, folded } from "./keys.ts";

export function checkSortKeys(
  settings: CaseSettings & { sortBy?: readonly SortKey[] },
  columns: readonly Column[],
  report: Report,
): OrderKey[] {
  const keys = settings.sortBy ?? [];
  const checked = keys.map(({ column: name, direction, nulls }, index) => {
    const column = checkColumn(name, columns, report.at(index, "column"), NOT_LIST);
    return (
      column && {
        value: folded(ref(column), settings),
        descending: direction === "desc",
        nullsFirst: nulls === "first",
      }
    );
  });
  checkNoRepeats(
    keys.map(({ column }) => column),
    (index) => report.at(index, "column"),
  );
  return present(checked);
}

export function describeSort(keys: readonly SortKey[] = []): string {
  return listed(keys.map(({ column = "…", direction }) => (direction === "desc" ? `${column} descending` : column)));
}
