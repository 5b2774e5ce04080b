// Which columns of the two inputs are keys, and which are compared.
import type { Column, DataType } from "../../schemas/column-types.ts";
import { code, quote, someOf, suggestion } from "../../engine/message-text.ts";
import { foldName, namesOf } from "../../engine/plan/column-names.ts";
import { commonType, typeNoun } from "../../engine/plan/type-rules.ts";
import { present, type Report } from "../../engine/validation/report.ts";
import { checkColumn, checkNoRepeats, NOT_LIST } from "../shared/columns.ts";

export const SIDES = ["Old", "New"] as const;

/** The columns of one name. */
export interface Pair {
  readonly name: string;
  readonly old: Column;
  readonly new: Column;
  /** Holds the values of both. */
  readonly type: DataType;
}

export type Sides = readonly [readonly Column[], readonly Column[]];

const named = (columns: readonly Column[], name: string): Column | undefined =>
  columns.find((column) => column.name === name);

function checkPair(old: Column, fresh: Column, report: Report, otherwise = ""): Pair | undefined {
  const type = commonType(old.type, fresh.type);
  if (type) return { name: old.name, old, new: fresh, type };
  const noun = (each: DataType): string =>
    each.kind === "list" ? `a list of which each is ${noun(each.of)}` : typeNoun(each);
  return report.error(
    `${quote(old.name)} is ${noun(old.type)} in Old and ${noun(fresh.type)} in New; convert one with a Select first${otherwise}.`,
  );
}

function checkKey(name: string, sides: Sides, report: Report): Pair | undefined {
  const lacking = sides.findIndex((columns) => !named(columns, name));
  if (lacking >= 0 && sides.some((columns) => named(columns, name))) {
    for (const columns of sides) report.mention({ kind: "column", name, column: named(columns, name) });
    const others = namesOf(sides[lacking] ?? []);
    return report.error(`${SIDES[lacking]} has no column ${quote(name)}${suggestion(name, others)}`);
  }
  const old = checkColumn(name, sides[0], report, NOT_LIST);
  const fresh = old && checkColumn(name, sides[1], report, NOT_LIST);
  return old && fresh && checkPair(old, fresh, report);
}

export function checkKeys(keys: readonly string[] = [], sides: Sides, report: Report): Pair[] {
  if (keys.length === 0) report.error("Choose the columns that tell which row is which.");
  checkNoRepeats(keys, (index) => report.at(index));
  return present(keys.map((name, index) => checkKey(name, sides, report.at(index))));
}

/** A column of either side may be ignored. */
export function checkIgnored(ignore: readonly string[], keys: readonly string[], sides: Sides, report: Report): void {
  checkNoRepeats(ignore, (index) => report.at(index));
  ignore.forEach((name, index) => {
    const holders = sides.filter((columns) => named(columns, name));
    for (const columns of holders.length ? holders : [sides.flat()]) checkColumn(name, columns, report.at(index));
    if (keys.includes(name)) report.at(index).error(`${quote(name)} is a key, so it cannot be ignored.`);
  });
}

/** The columns that both sides have, in Old's order, but for those `skipped`. */
export function checkCompared(skipped: readonly string[], sides: Sides, report: Report): Pair[] {
  const [olds = [], news = []] = sides.map((columns) => columns.filter(({ name }) => !skipped.includes(name)));
  const alone = (own: readonly Column[], other: readonly Column[]): string[] =>
    namesOf(own).filter((name) => !named(other, name));
  const lone = [alone(olds, news), alone(news, olds)];
  lone.forEach((names, side) => {
    if (names.length === 0) return;
    const twin = side === 0 && lone[1]?.find((other) => names.some((name) => foldName(name) === foldName(other)));
    const advice = twin
      ? ` To compare with ${quote(twin)}, which differs in case, rename one with a Select first.`
      : "";
    const subject = names.length > 1 ? "they are" : "it is";
    report.warn(`Only ${SIDES[side]} has ${someOf(names.map(quote))}, so ${subject} not compared.${advice}`);
  });
  return olds.flatMap((old) => {
    const fresh = named(news, old.name);
    return (fresh && checkPair(old, fresh, report, `, or list it in ${code("ignore")}`)) ?? [];
  });
}
