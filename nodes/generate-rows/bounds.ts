// The settings `from` and `to`, and whether the period suits them.
import type { DataType } from "../../schemas/column-types.ts";
import type { Period } from "../../schemas/window.ts";
import { isUntyped, isWhole, spelled, typedAs } from "../../engine/formula/arguments.ts";
import { checkFormula } from "../../engine/formula/compile.ts";
import type { ValidationContext } from "../../engine/graph/node-definition.ts";
import { code, quote } from "../../engine/message-text.ts";
import { isTimeOfDay } from "../../engine/plan/calendar.ts";
import { widened } from "../../engine/plan/conversions.ts";
import type { Expression } from "../../engine/plan/expressions.ts";
import {
  commonType,
  DATE,
  DURATION,
  INTEGER,
  isDuration,
  isNumeric,
  isTemporal,
  TIMESTAMP,
  typeNoun,
  typeOfKind,
} from "../../engine/plan/type-rules.ts";
import type { Range } from "./range.ts";

interface Bounds {
  readonly from?: string;
  readonly to?: string;
  readonly period?: Period;
}

const isTime = (type: DataType): boolean => isTemporal(type) || isDuration(type);

function checkBound(text: string | undefined, context: ValidationContext): Expression | undefined {
  const given = checkFormula(text, context);
  if (!given || isUntyped(given)) return given;
  const value = spelled(given, [DATE, TIMESTAMP, DURATION]);
  if (isWhole(value)) return widened(value, INTEGER);
  if (isTime(value.type)) return value;
  const { caveat } = value.type;
  if (caveat?.kind === "strayWords" && (caveat.otherwise === "integer" || isTime(typeOfKind(caveat.otherwise))))
    return context.report.doubt(caveat);
  const advice = isNumeric(value.type) ? "; make it whole with floor(…) or ceil(…)" : "";
  return context.report.error(
    `${quote(text ?? "")} is ${typeNoun(value.type)}, but this needs a whole number, a date or a time${advice}.`,
    { from: 0, to: text?.length ?? 0 },
  );
}

export function checkBounds(settings: Bounds, context: ValidationContext): Pick<Range, "from" | "to"> | undefined {
  const { period } = settings;
  const { report } = context;
  const [start, end] = (["from", "to"] as const).map((key) =>
    checkBound(settings[key], { ...context, report: report.at(key) }),
  );
  if (!start || !end) return undefined;
  const type = [start, end].find((bound) => !isUntyped(bound))?.type ?? (period ? DATE : INTEGER);
  const [from, to] = [start, end].map((bound) => (isUntyped(bound) ? typedAs(bound, type) : bound)) as [
    Expression,
    Expression,
  ];
  const [first, last] = [quote(settings.from ?? ""), quote(settings.to ?? "")];
  if (!commonType(from.type, to.type))
    return report
      .at("to")
      .error(`${last} is ${typeNoun(to.type)} and ${first} is ${typeNoun(from.type)}, so no range lies between them.`);
  const place = report.at("period");
  if (!period && isTime(type))
    return place.error(
      `${first} is ${typeNoun(from.type)}, so choose a period to count in, such as ${code(isDuration(type) ? "hour" : "day")}.`,
    );
  if (period && !isTime(type))
    return place.error(`${first} is an integer, which has no ${period}s; give dates, or count without a period.`);
  if (period && isDuration(type) && !isTimeOfDay(period))
    return place.error(`${first} is a duration, which is counted in seconds, minutes or hours.`);
  return { from, to };
}
