import type { Column } from "../../../../schemas/column-types.ts";
import { isTemporal, typeNoun } from "../../../plan/type-rules.ts";
import { quote } from "../../../message-text.ts";
import { messageSql, textLiteral, typeName } from "../../../sql/syntax.ts";

/** Parses the text that a server has sent for a value. */
export function receivedSql(text: string, { name, type }: Column): string {
  if (type.kind === "text") return text;
  if (type.kind === "list")
    return `list_transform(from_json(${text}, '["VARCHAR"]'), lambda item: ${receivedSql("item", { name, type: type.of })})`;
  // DuckDB would take PostgreSQL's "BC" after a time for a time zone.
  const spelled = isTemporal(type)
    ? String.raw`CASE WHEN ends_with(${text}, 'BC') THEN regexp_replace(${text}, '^(\S+)(.*) BC', '\1 (BC)\2') ELSE ${text} END`
    : text;
  const failure = messageSql(
    textLiteral(`Column ${quote(name)} has "`),
    text,
    textLiteral(`", which is not ${typeNoun(type)}.`),
  );
  return `CASE WHEN ${text} IS NOT NULL THEN coalesce(TRY_CAST(${spelled} AS ${typeName(type)}), error(${failure})) END`;
}
