import type { DataType } from "../../schemas/column.ts";
import type { Conversion } from "../plan/expressions.ts";
import { isNumeric, NUMBER, sameType, scaleOf, typeNoun } from "../plan/types.ts";
import { expectation } from "../plan/values.ts";
import { quote } from "../words.ts";
import { parseStrictly } from "./spellings.ts";
import { cast, raise, reuse, textLiteral, typeName } from "./syntax.ts";
import { writtenSql } from "./written.ts";

function fromText(text: string, { type, rounds, format }: Conversion): string {
  if (format) return cast(`try_strptime(trim(${text}), ${textLiteral(format)})`, type);
  if (!rounds || type.kind !== "decimal") return parseStrictly(text, type);
  return `CASE WHEN ${parseStrictly(text, NUMBER)} IS NOT NULL THEN TRY_CAST(trim(${text}) AS ${typeName(type)}) END`;
}

/** The converted value, or null when it cannot be converted. */
function attempt(value: string, from: DataType, conversion: Conversion): string {
  const { type: to, rounds } = conversion;
  if (from.kind === "text") return fromText(value, conversion);
  if (to.kind === "boolean") return `CASE ${value} WHEN 0 THEN FALSE WHEN 1 THEN TRUE END`;
  const narrows = isNumeric(from) && to.kind !== "number";
  if (!narrows) return `TRY_CAST(${value} AS ${typeName(to)})`;
  const converted = `TRY_CAST(round(${value}, ${scaleOf(to)}) AS ${typeName(to)})`;
  return rounds ? converted : `CASE WHEN ${converted} = ${value} THEN ${converted} END`;
}

function cannotFail(from: DataType, to: DataType): boolean {
  if (from.kind === "text" || to.kind === "boolean") return false;
  return !isNumeric(from) || to.kind === "number";
}

/** `rowNumber` is asked for only when a failure has to name its row. */
export function conversionSql(conversion: Conversion, sql: string, rowNumber: () => string): string {
  const { type: to, blame, format } = conversion;
  const from = conversion.value.type;
  if (sameType(from, to)) return sql;
  if (to.kind === "text") return writtenSql(sql, from);
  if (cannotFail(from, to)) return cast(sql, to);
  return reuse(sql, (value) => {
    if (!blame) return attempt(value, from, conversion);
    const { column, making } = blame;
    const need = from.kind === "text" || to.kind === "decimal" ? expectation(to) : typeNoun(to);
    const outcome = making && making !== (column ?? making) ? `, so ${quote(making)} cannot be computed` : "";
    const failure = raise(
      textLiteral((column ?? making) ? `Column ${quote(column ?? making ?? "")}, row ` : "Row "),
      rowNumber(),
      textLiteral(': "'),
      `left(${writtenSql(value, from)}, 80)`,
      textLiteral(`" is not ${format ? `a date written as ${format}` : need}${outcome}.`),
    );
    const blank = from.kind === "text" ? `nullif(trim(${value}), '')` : value;
    return `CASE WHEN ${blank} IS NOT NULL THEN coalesce(${attempt(value, from, conversion)}, ${failure}) END`;
  });
}
