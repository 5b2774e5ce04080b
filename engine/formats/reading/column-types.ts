// Gives staged columns their types, and says whatever the user should know of them.
import type { DeclaredColumn } from "../../../schemas/files.ts";
import { isNumeric, sameType, typeNoun, typeOfKind } from "../../plan/type-rules.ts";
import { textLiteral } from "../../sql/syntax.ts";
import { counted, listed, quote, suggestion } from "../../message-text.ts";
import { questionsOf } from "../type-inference/ambiguities.ts";
import { decideTypes, type Decision, type Misfits, type TextColumn } from "../type-inference/decide.ts";
import { textOf } from "./combine.ts";
import type { Loading, Staged, StagedColumn } from "./staging.ts";

export interface TypedColumn extends Decision {
  readonly name: string;
  /** The value as the file has it. */
  readonly source: string;
  readonly declared?: DeclaredColumn;
}

export const needOf = ({ type }: Misfits, declared?: DeclaredColumn): string =>
  declared?.format
    ? `a date written as ${declared.format}`
    : declared?.type
      ? typeNoun(type)
      : isNumeric(type)
        ? "a number"
        : typeNoun(type);

function checkDeclared(staged: Staged, { spec, report }: Loading): void {
  const names = staged.columns.map(({ header }) => header);
  spec.columns?.forEach(({ name = "" }, index) => {
    if (!names.includes(name))
      report
        .at("columns", index, "name")
        .error(`${quote(spec.path)} has no column ${quote(name)}${suggestion(name, names)}`);
  });
}

export function textColumn(column: StagedColumn, { spec }: Loading): TextColumn | undefined {
  const declared = spec.columns?.find(({ name }) => name === column.header);
  const isSettled =
    column.type &&
    (!declared?.type || sameType(column.type, typeOfKind(declared.type)) || column.type.kind === declared.type);
  if (isSettled) return undefined;
  const nulls = (spec.nullValues ?? []).map((value) => textLiteral(value.trim()));
  const text = textOf(column);
  const sql = nulls.length ? `CASE WHEN trim(${text}) NOT IN (${nulls.join(", ")}) THEN ${text} END` : text;
  return { name: column.header, sql, declared, families: column.families };
}

/** When a few values keep a column as text, its type records why, for a later node's error to quote. */
async function explained(
  column: TypedColumn,
  misfits: Misfits,
  staged: Staged,
  { spec, report }: Loading,
): Promise<TypedColumn> {
  const { count, of, firstRow, firstValue, areCodes } = misfits;
  const [name, place] = [quote(column.name), await staged.placeOf(firstRow)];
  const others = count > 1 ? `, nor ${count > 2 ? "are" : "is"} ${counted(count - 1, "other")}` : "";
  const fault = `${quote(firstValue)} on ${place} is not ${needOf(misfits, column.declared)}${others}`;
  if (column.declared?.type ?? column.declared?.format) {
    if (spec.badRows !== "reject")
      report.at("columns", spec.columns?.indexOf(column.declared) ?? 0).error(`In ${name}, ${fault}.`);
    return column;
  }
  // Warn of a few misfits (typos) or nearly all (a wrong setting). A mix is ordinary text, such as house numbers.
  if (!areCodes && (count <= 2 || 10 * count <= of || count === of))
    report.at("columns").warn(`${name} is read as text, because ${fault}.`);
  const because = areCodes ? `${quote(firstValue)} on ${place} would lose digits as a number` : fault;
  return { ...column, type: { kind: "text", because }, misfits: undefined };
}

export function noteChoice(choice: string | undefined, loading: Loading): void {
  if (choice)
    loading.detect(choice.length > 1 ? { dateOrder: choice as "dmy" | "mdy" } : { decimalMark: choice as "." | "," });
}

export async function typedColumns(staged: Staged, loading: Loading): Promise<TypedColumn[]> {
  const { database, spec, report } = loading;
  checkDeclared(staged, loading);
  const open = staged.columns.map((column) => textColumn(column, loading));
  const undecided = open.filter((column) => column !== undefined);
  const rows = { ...staged, database, spec, hasSemicolons: loading.detected.delimiter === ";" };
  const decisions = await decideTypes(rows, undecided);

  const columns: TypedColumn[] = [];
  for (const [index, { header: name, sql, type }] of staged.columns.entries()) {
    const text = open[index];
    const decision = text ? decisions[undecided.indexOf(text)] : type && { sql, type };
    const column = { ...(decision as Decision), name, source: text?.sql ?? sql, declared: text?.declared };
    const { markers = [], choice, misfits, rounds } = column;
    noteChoice(choice, loading);

    if (rounds)
      report
        .at("columns")
        .warn(
          `${quote(name)} is read as a number, which keeps about 16 digits, and some values have more; declare its type to confirm or change that.`,
        );
    if (markers.length)
      report
        .at("nullValues")
        .warn(
          `In ${quote(name)}, ${listed(markers.map(quote))} ${markers.length > 1 ? "are" : "is"} read as null; add to "nullValues" to confirm that.`,
        );
    columns.push(misfits ? await explained(column, misfits, staged, loading) : column);
  }
  for (const asked of questionsOf(columns.flatMap(({ ambiguity }) => ambiguity ?? []))) report.found("error", asked);
  return columns;
}
