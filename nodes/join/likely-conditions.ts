// The conditions that a form offers to start from.
import type { Column } from "../../schemas/column-types.ts";
import { quoteColumn } from "../../engine/formula/quoting.ts";
import { commonType, isAmount, isTemporal } from "../../engine/plan/type-rules.ts";
import { roleOf, wordsOf } from "../shared/column-roles.ts";
import { addedColumns, type Inputs } from "./joined-names.ts";
import type { JoinSettings } from "./settings.ts";

const LOW = /^(from|start|starts|begin|since|low|lower|lo|min|minimum|first|effective)$/;
const HIGH = /^(to|end|ends|until|till|through|high|upper|hi|max|maximum|last|expiry|expires)$/;

/** Words for one kind of quantity, and its units. */
const QUANTITIES = [
  /^(weight|mass|kg|kgs|kilos?|g|grams?|lbs?|pounds|oz|tons?|tonnes?)$/,
  /^(distance|length|height|width|km|miles?|mi|cm|mm|metres?|meters?)$/,
  /^(volume|capacity|litres?|liters?|ml|gallons?)$/,
  /^(quantity|qty|units|count|items|pieces|pcs)$/,
  /^(amount|price|cost|spend|sales|revenue|income|salary|usd|eur|gbp)$/,
  /^(age|tenure|overdue|days|months|years)$/,
  /^(score|marks?|points|percent|pct)$/,
];

const isNamed = (pattern: RegExp, { name }: Column): boolean => wordsOf(name).some((word) => pattern.test(word));
const sharesWord = (a: Column, b: Column): boolean => wordsOf(a.name).some((word) => wordsOf(b.name).includes(word));
const sharesQuantity = (a: Column, b: Column): boolean =>
  QUANTITIES.some((words) => isNamed(words, a) && isNamed(words, b));
const fits = (a: Column, b: Column): boolean => commonType(a.type, b.type) !== undefined;

/** The left columns that are not keys, and the right ones under their names in a condition. */
function freeColumns(settings: JoinSettings, inputs: Inputs): [Column[], Column[]] {
  const left = (inputs[0] ?? []).filter(({ name }) => !settings.on?.some((pair) => pair.left === name));
  return [left, [...addedColumns(settings, inputs).keys()]];
}

/** A left value between two right ones. Periods include their last day, and bands end where the next begins. */
export function likelyRange(settings: JoinSettings, inputs: Inputs): string | undefined {
  const [values = [], ends = []] = freeColumns(settings, inputs).map((columns) =>
    columns.filter(({ type }) => isAmount(type) || isTemporal(type)),
  );
  const ranges = ends.flatMap((low, index) =>
    ends.flatMap((high, other) => {
      const score = Number(isNamed(LOW, low)) + Number(isNamed(HIGH, high));
      const isLikely = low !== high && fits(low, high) && (other === index + 1 || score === 2);
      return isLikely ? values.flatMap((value) => (fits(value, low) ? { low, high, value, score } : [])) : [];
    }),
  );
  const rank = ({ low, value, score }: (typeof ranges)[number]): number =>
    score * 8 +
    Number(sharesWord(value, low)) * 4 +
    Number(sharesQuantity(value, low)) * 2 +
    Number(roleOf(value) !== "id");
  const best = ranges.toSorted((a, b) => rank(b) - rank(a))[0];
  if (!best) return undefined;
  const [value, low, high] = [best.value, best.low, best.high].map(({ name }) => quoteColumn(name));
  if (best.high.type.kind !== "date") return `${value} >= ${low} and ${value} < ${high}`;
  return `${best.value.type.kind === "date" ? value : `cast(${value} as date)`} between ${low} and ${high}`;
}

export function likelySpelling(settings: JoinSettings, inputs: Inputs): string | undefined {
  const [own = [], others = []] = freeColumns(settings, inputs).map((columns) =>
    columns.filter(({ type }) => type.kind === "text"),
  );
  const pairs = own.flatMap((left) => others.map((right) => [left, right] as const));
  const rank = ([left, right]: readonly [Column, Column]): number =>
    Number(sharesWord(left, right)) + [left, right].filter((column) => isNamed(/^name$/, column)).length;
  const [best] = pairs.toSorted((a, b) => rank(b) - rank(a));
  return best && `similarity(${best.map(({ name }) => `lower(${quoteColumn(name)})`).join(", ")}) >= 0.8`;
}
