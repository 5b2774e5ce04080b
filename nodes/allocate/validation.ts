import type { Column, DataType } from "../../schemas/column-types.ts";
import { quote } from "../../engine/message-text.ts";
import { freeName, namesOf } from "../../engine/plan/column-names.ts";
import { widened } from "../../engine/plan/conversions.ts";
import { type Expression, type OrderKey, ref } from "../../engine/plan/expressions.ts";
import { commonType, isDuration, typeNoun, withoutCaveat } from "../../engine/plan/type-rules.ts";
import { present, type Report } from "../../engine/validation/report.ts";
import { AMOUNT, checkColumn, NewNames, NOT_LIST } from "../shared/columns.ts";
import { checkPair, rightNames } from "../shared/key-pairs.ts";
import { folded } from "../shared/keys.ts";
import { checkSortKeys } from "../shared/sorting.ts";
import { type AllocateSettings, type BySide, bySide, USUAL_NAME } from "./settings.ts";

/** How one input's rows wait their turn. */
export interface Queue {
  readonly quantity: Column;
  readonly keyColumns: readonly Column[];
  /** Those, in the form in which both sides' are compared. */
  readonly keys: readonly Expression[];
  readonly orderBy: readonly OrderKey[];
}

export interface Allocation extends BySide<Queue>, Pick<AllocateSettings, "totalRows"> {
  /** Holds the quantities of both sides. */
  readonly type: DataType;
  readonly name: string;
  /** The supply's columns that come out, each with its name there. */
  readonly added: readonly (readonly [Column, string])[];
}

function checkType(demand: Column, supply: Column, report: Report): DataType | undefined {
  const type = commonType(demand.type, supply.type);
  if (type) return withoutCaveat(type);
  const [first, second] = [demand, supply].map(({ name, type }) => `${quote(name)} is ${typeNoun(type)}`);
  const duration = isDuration(demand.type) ? demand : supply;
  return report.error(
    `${first} and ${second}, so one cannot be taken from the other; make a number of ${quote(duration.name)} first, with seconds() in a Formula.`,
  );
}

export function checkAllocation(
  settings: AllocateSettings,
  inputs: readonly (readonly Column[])[],
  report: Report,
): Allocation | undefined {
  const { on = [], ignoreCase, totalRows } = settings;
  const columns = bySide((_, port) => inputs[port] ?? []);
  const pairs = present(on.map((pair, index) => checkPair(pair, inputs, NOT_LIST, report.at("on", index))));
  const { demand, supply } = bySide((side): Queue | undefined => {
    const own = settings[side];
    const end = side === "demand" ? "left" : "right";
    const quantity = checkColumn(own?.quantity, columns[side], report.at(side, "quantity"), AMOUNT);
    const orderBy = checkSortKeys({ sortBy: own?.sortBy, ignoreCase }, columns[side], report.at(side, "sortBy"));
    const keys = pairs.map((pair) => folded(widened(ref(pair[end]), pair.type), settings));
    return quantity && { quantity, orderBy, keys, keyColumns: pairs.map((pair) => pair[end]) };
  });
  const type = demand && supply && checkType(demand.quantity, supply.quantity, report.at("supply", "quantity"));

  const merged = new Set(on.flatMap(({ right }) => right ?? []));
  const names = rightNames(namesOf(columns.demand), namesOf(columns.supply), merged);
  const added = columns.supply
    .filter(({ name }) => !merged.has(name))
    .map((column) => [column, names.get(column.name) ?? column.name] as const);
  const joined = [...columns.demand, ...added.map(([column, name]) => ({ ...column, name }))];
  const name = new NewNames(joined).claim(settings.name ?? freeName(USUAL_NAME, namesOf(joined)), report.at("name"));
  return demand && supply && type && name ? { demand, supply, type, name, added, totalRows } : undefined;
}
