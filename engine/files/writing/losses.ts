// What a format cannot keep.
import type { Column } from "../../../schemas/column.ts";
import type { FileFormat } from "../../../schemas/files.ts";
import type { DataCheck } from "../../graph/contract.ts";
import { asText } from "../../plan/conversions.ts";
import { anyOf, call, type Expression, firstOf, isPresent, literal, ref, test, whole } from "../../plan/expressions.ts";
import { filter, limit, type Plan, project } from "../../plan/steps.ts";
import { DATE, INTEGER, isTemporal, TEXT } from "../../plan/types.ts";
import { counted, listed, quote } from "../../words.ts";
import { FORMAT_NAMES, isDelimited } from "../formats.ts";

const SHEET_ROWS = 1_048_575;
const SHEET_COLUMNS = 16_384;
const CELL_CHARACTERS = 32_767;

/** More than 15 digits between the first and the last that are not 0. */
export const TOO_PRECISE = String.raw`[1-9](\.?\d){14,}\.?[1-9]`;
/** Spreadsheets have no earlier dates, or disagree about them. */
export const FIRST_SHEET_DATE = "1900-03-01";

export function listWarning(columns: readonly Column[], format: FileFormat): string | undefined {
  const lists = columns.filter(({ type }) => type.kind === "list").map(({ name }) => quote(name));
  if (lists.length === 0 || !(isDelimited(format) || format === "xlsx")) return undefined;
  return `${FORMAT_NAMES[format]} has no lists, so ${listed(lists)} will be JSON text.`;
}

const has = (value: Expression, pattern: string): Expression =>
  test("regex_match", asText(value), literal(pattern, TEXT));

/** Values that a sheet gets as text, because its numbers and dates would change them. */
function becomesText(value: Expression): Expression | undefined {
  const { type } = value;
  if (type.kind === "integer" || type.kind === "decimal") return has(value, TOO_PRECISE);
  if (type.kind === "number") return has(value, "^-?[NI]");
  if (!isTemporal(type)) return undefined;
  return anyOf([test("less", value, literal(FIRST_SHEET_DATE, DATE)), has(value, String.raw`\.\d{4}`)]);
}

/** Its row holds the column's name and the value. */
function firstCell(input: Plan, applies: (value: Expression) => Expression | undefined): Plan | undefined {
  const tests = input.columns.flatMap((column) => {
    const condition = applies(ref(column));
    return condition ? { condition, column } : [];
  });
  if (tests.length === 0) return undefined;
  const first = (pick: (column: Column) => Expression): Expression =>
    firstOf(
      TEXT,
      tests.map(({ condition, column }) => [condition, pick(column)]),
    );
  const name = first((column) => literal(column.name, TEXT));
  return project(filter(input, isPresent(name)), [
    { name: "name", value: name },
    { name: "value", value: first((column) => asText(ref(column))) },
  ]);
}

/** A preview only warns of what stops a run. */
export function dataLosses(input: Plan, format: FileFormat): DataCheck[] {
  const check = (offenders: Plan | undefined, stopsRun: boolean, message: DataCheck["message"]): DataCheck[] =>
    offenders ? [{ severity: "warning", path: "path", stopsRun, offenders, message }] : [];
  if (format !== "xlsx") return [];
  const isLong = (value: Expression): Expression | undefined =>
    value.type.kind === "text" || value.type.kind === "list"
      ? test("greater", call("length", INTEGER, asText(value)), whole(CELL_CHARACTERS))
      : undefined;
  const tooWide = input.columns.length > SHEET_COLUMNS ? input : undefined;
  return [
    ...check(
      limit(input, 1, SHEET_ROWS),
      true,
      () => `A sheet holds ${counted(SHEET_ROWS, "row")} under its header, and there are more; write CSV or Parquet.`,
    ),
    ...check(tooWide, true, () => `A sheet holds ${counted(SHEET_COLUMNS, "column")}, and there are more.`),
    ...check(
      firstCell(input, isLong),
      true,
      ([name]) =>
        `A cell holds ${counted(CELL_CHARACTERS, "character")}, and a value of ${quote(name ?? "")} has more.`,
    ),
    ...check(
      firstCell(input, becomesText),
      false,
      ([name, value]) =>
        `A sheet cannot hold ${value} in ${quote(name ?? "")} exactly, so such values are written as text.`,
    ),
  ];
}
