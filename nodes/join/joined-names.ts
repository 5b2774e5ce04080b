// The names that an inner join gives the right input's columns. A condition uses them too.
import type { Column } from "../../schemas/column-types.ts";
import { namesOf } from "../../engine/plan/column-names.ts";
import { rightNames } from "../shared/key-pairs.ts";
import type { JoinSettings } from "./settings.ts";

export type Inputs = readonly (readonly Column[])[];

/** The right columns that merge into the left ones. */
export function mergedNames({ on = [], asOf }: JoinSettings): Set<string> {
  return new Set(on.flatMap(({ right }) => (right === undefined || right === asOf?.right ? [] : right)));
}

/** The right columns that come out, each with its input's own. One that keeps its name is that very column. */
export function addedColumns(settings: JoinSettings, [left = [], right = []]: Inputs): Map<Column, Column> {
  const merged = mergedNames(settings);
  const names = rightNames(namesOf(left), namesOf(right), merged);
  return new Map(
    right.flatMap((column) => {
      const name = names.get(column.name) as string;
      return merged.has(column.name) ? [] : [[name === column.name ? column : { ...column, name }, column]];
    }),
  );
}

export const conditionColumns = (settings: JoinSettings, inputs: Inputs): Column[] => [
  ...(inputs[0] ?? []),
  ...addedColumns(settings, inputs).keys(),
];

/** What each name in a condition becomes when the inputs' columns are renamed. */
export function namesAfterRename(
  settings: JoinSettings,
  inputs: Inputs,
  nameOf: (column: Column) => string,
): Map<string, string> {
  const [left = [], right = []] = inputs;
  const merged = mergedNames(settings);
  const stillMerged = new Set(right.filter(({ name }) => merged.has(name)).map(nameOf));
  const names = rightNames(left.map(nameOf), right.map(nameOf), stillMerged);
  return new Map([
    ...left.map((column) => [column.name, nameOf(column)] as const),
    ...[...addedColumns(settings, inputs)].map(([{ name }, own]) => [name, names.get(nameOf(own)) ?? name] as const),
  ]);
}

/** What each becomes when the inputs are swapped. A left key then merges into its partner. */
export function namesAfterSwap(settings: JoinSettings, inputs: Inputs): Map<string, string> {
  const [left = [], right = []] = inputs;
  const keys = (settings.on ?? []).filter((pair) => pair.left !== settings.asOf?.left);
  const names = rightNames(namesOf(right), namesOf(left), new Set(keys.flatMap((pair) => pair.left ?? [])));
  const partnerOf = (name: string): string | undefined => keys.find((pair) => pair.left === name)?.right;
  return new Map([
    ...namesOf(left).map((name) => [name, partnerOf(name) ?? names.get(name) ?? name] as const),
    ...[...addedColumns(settings, inputs)].map(([{ name }, own]) => [name, own.name] as const),
  ]);
}
