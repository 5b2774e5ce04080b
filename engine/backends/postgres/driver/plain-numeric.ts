import type { DataType } from "../../../../schemas/column-types.ts";
import { LONG_NUMBERS, type TableName, type TableSpec } from "../../../../schemas/tables.ts";
import { quote } from "../../../message-text.ts";
import { decimal, DECIMAL_DIGITS, MAX_SCALE, NUMBER, TEXT } from "../../../plan/type-rules.ts";
import { identifier, tableSql } from "../../../sql/syntax.ts";
import { question } from "../../../validation/questions.ts";
import { Report } from "../../../validation/report.ts";
import { unlessRefused } from "../../server-faults.ts";
import type { ServerSession } from "../../server-session.ts";

/** PostgreSQL's plain `numeric` has no scale of its own, so all its values decide. */
export async function numericType(
  session: ServerSession,
  table: TableName,
  name: string,
  { longNumbers }: TableSpec,
  report: Report,
): Promise<DataType> {
  const value = identifier(name);
  const [[places, digits, odd] = []] = await session.cells(
    `SELECT max(scale(${value})), max(length(CAST(trunc(abs(${value})) AS text))), count(${value}) - count(scale(${value})) FROM ${tableSql(table)}`,
  );
  const scale = Number(places);
  if (scale <= MAX_SCALE && scale + Number(digits) <= DECIMAL_DIGITS && odd === "0") return decimal(scale);
  if (longNumbers) return longNumbers === "text" ? TEXT : NUMBER;
  const [[changed] = []] = await session
    .cells(
      `SELECT left(CAST(${value} AS text), 60) FROM ${tableSql(table)} WHERE ${value} <> CAST(CAST(CAST(${value} AS float8) AS text) AS numeric) LIMIT 1`,
    )
    .catch(unlessRefused([["a value out of a float's range"]]));
  if (changed)
    report.found(
      "warning",
      question({
        setting: "longNumbers",
        title: "Round the long numbers?",
        cause: `No decimal holds all of ${quote(name)}, and a number would change ${changed}`,
        answers: [
          { value: "number", label: LONG_NUMBERS.number, gives: "about 16 digits are kept" },
          { value: "text", label: LONG_NUMBERS.text, gives: "every digit is kept, but cannot be computed with" },
        ],
      }),
    );
  return NUMBER;
}
