import type { DataType } from "../../../../schemas/column-types.ts";
import {
  BOOLEAN,
  DATE,
  decimal,
  INTEGER,
  listOf,
  NUMBER,
  sameType,
  TEXT,
  TIMESTAMP,
  UTC_TIMESTAMP,
} from "../../../plan/type-rules.ts";
import { cast } from "../../../sql/syntax.ts";
import type { TypeMapping } from "../../../sql/type-mapping.ts";

const TYPES: readonly (readonly [RegExp, DataType])[] = [
  [/^(tinyint|smallint|integer|bigint)$/, INTEGER],
  [/^(real|double)$/, NUMBER],
  [/^boolean$/, BOOLEAN],
  [/^date$/, DATE],
  [/^timestamp\([0-6]\)$/, TIMESTAMP],
  [/^timestamp\([0-6]\) with time zone$/, UTC_TIMESTAMP],
  // As in a Parquet file, a time with more places than Mullion's six is kept whole as text.
  [/^((var)?char(\(\d+\))?|uuid|json|timestamp\(\d+\))$/, TEXT],
];

const itemOf = (stored: string): string | undefined => /^array\((?!array)(.*)\)$/.exec(stored)?.[1];

function typeOf(stored: string): DataType | undefined {
  const item = itemOf(stored);
  if (item) {
    const type = typeOf(item);
    return type && listOf(type);
  }
  const scale = /^decimal\(\d+, ?(\d+)\)$/.exec(stored)?.[1];
  return scale ? decimal(Number(scale)) : TYPES.find(([pattern]) => pattern.test(stored))?.[1];
}

function read(sql: string, stored: string, type: DataType): string {
  if (type.kind === "list") return `transform(${sql}, item -> ${read("item", itemOf(stored) ?? "", type.of)})`;
  // Through text, or 0.1 would become 0.10000000149011612.
  if (stored === "real") return cast(`CAST(CAST(${sql} AS JSON) AS VARCHAR)`, type);
  if (stored === "json") return `json_format(${sql})`;
  if (stored.startsWith("char")) return `rtrim(${cast(sql, type)}, ' ')`;
  return cast(stored.endsWith("zone") ? `at_timezone(${sql}, 'UTC')` : sql, type);
}

/** The client reads numbers with JSON.parse, which would lose digits, so none is sent as a number. */
function sent(sql: string, type: DataType): string {
  if (type.kind !== "list") return cast(sql, TEXT);
  return `json_format(CAST(transform(${sql}, item -> ${sent("item", type.of)}) AS JSON))`;
}

/** The stored types that are as wide as their Mullion type. */
const WIDEST = /^(bigint|double|boolean|date|varchar|timestamp\(6\)( .*)?|decimal\(38,.*)$/;

export const TYPE_MAPPING: TypeMapping = {
  typeOf,
  read: (sql, { stored, type }) => read(sql, stored.type, type),
  sent,
  stored: (sql, _, { declared }) => `CAST(${sql} AS ${declared})`,
  holdsAll: (stored, type) => WIDEST.test(stored) && sameType(typeOf(stored) ?? TEXT, type),
  normalises: (stored) => stored === "uuid",
};
