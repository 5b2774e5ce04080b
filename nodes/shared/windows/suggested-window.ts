import type { Column } from "../../../schemas/column.ts";
import { isTemporal, namesOf } from "../../../engine/plan/types.ts";
import { arrangementSettings, type ArrangementSettings } from "./windowing.ts";

export type Windows = Pick<ArrangementSettings, "partitionBy" | "sortBy" | "ignoreCase">;

const windows = arrangementSettings.pick({ partitionBy: true, sortBy: true, ignoreCase: true });

/** How the user most likely thinks of these rows: as the nearest earlier node did, or else in order of time. */
export function likelyWindows(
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
