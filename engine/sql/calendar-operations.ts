// Operations on dates that every dialect builds from its others.
import { DATE, INTEGER } from "../plan/type-rules.ts";
import { repeatable } from "./let-bindings.ts";
import { type Operand, operationSql, type OperationSql, type OperationTable, repeating } from "./operations.ts";
import { cast } from "./syntax.ts";

const count = (sql: string): Operand => ({ sql, type: INTEGER });
const date = (sql: string): Operand => ({ sql, type: DATE });

/** A day that its month lacks runs over into the next, where it has another number. */
const makeDate: OperationSql = (args, type, dialect) =>
  repeating((year, month, day) => {
    const months = count(`((${year} - 1970) * 12 + ${month} - 1)`);
    const first = operationSql(dialect, "add_months", DATE, date("DATE '1970-01-01'"), months);
    const reached = operationSql(dialect, "add_days", DATE, date(first), count(`(${day} - 1)`));
    const real = repeatable(
      dialect,
      reached,
      (found) => `CASE WHEN ${operationSql(dialect, "day", INTEGER, date(found))} = ${day} THEN ${found} END`,
    );
    return `CASE WHEN ${year} BETWEEN 1 AND 9999 AND ${month} BETWEEN 1 AND 12 AND ${day} BETWEEN 1 AND 31 THEN ${real} END`;
  }, 3)(args, type, dialect);

const LONGEST_MONTH = 31;

/** Takes two moments and a number of months. With every month equally long, the whole spans are a quotient. */
const wholeMonths: OperationSql = ([from, to, months], type, dialect) => {
  const place = (moment: Operand | undefined): string =>
    repeatable(dialect, moment?.sql ?? "", (sql) => {
      const of = (part: "epoch_month" | "day"): string =>
        operationSql(dialect, part, INTEGER, { sql, type: moment?.type ?? DATE });
      return `(${of("epoch_month")} * ${LONGEST_MONTH} + ${of("day")})`;
    });
  const length = String(Number(months?.fixed) * LONGEST_MONTH);
  return cast(
    repeatable(dialect, `(${place(to)} - ${place(from)})`, (days) => dialect.truncatedQuotient(days, length)),
    type,
  );
};

export const CALENDAR_OPERATIONS = { make_date: makeDate, whole_months: wholeMonths } satisfies OperationTable;
