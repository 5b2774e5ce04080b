import type { Column } from "../../../schemas/column-types.ts";
import { namesOf } from "../../../engine/plan/column-names.ts";
import { isTemporal } from "../../../engine/plan/type-rules.ts";
import { windowingSettings, type WindowingSettings } from "./windowing.ts";

export type Windows = Pick<WindowingSettings, "partitionBy" | "sortBy" | "ignoreCase">;

const windows = windowingSettings.pick({ partitionBy: true, sortBy: true, ignoreCase: true });

/** A default partition and sort: those of the nearest earlier node, or else by the first date column. */
export function suggestedWindow(
  columns: readonly Column[],
  earlierSettings: readonly unknown[],
  subject?: Column,
): Windows {
  const names = namesOf(columns);
  const found = earlierSettings.flatMap((settings) => windows.safeParse(settings).data ?? []);
  const partitionBy = found
    .findLast((each) => each.partitionBy?.length)
    ?.partitionBy?.filter((name) => names.includes(name) && name !== subject?.name);
  const sorted = found.findLast(
    ({ sortBy }) => sortBy?.length && sortBy.every(({ column = "" }) => names.includes(column)),
  );
  const date = columns.find(({ type }) => isTemporal(type));
  return {
    partitionBy: partitionBy?.length ? partitionBy : undefined,
    sortBy: sorted?.sortBy ?? (date && [{ column: date.name, direction: "asc" }]),
    ignoreCase: found.at(-1)?.ignoreCase,
  };
}
