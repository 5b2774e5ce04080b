// A server rounds or cuts a value to fit a column without a word, so each is tried first.
import type { Column } from "../../schemas/column.ts";
import type { TableName } from "../../schemas/tables.ts";
import { QueryFault } from "../drivers/faults.ts";
import type { ServerSession, TableShape } from "../drivers/server.ts";
import { commonType, foldName, namesOf, sameType, TEXT, typeNoun } from "../plan/types.ts";
import { DIALECT_TABLES } from "../sql/emulated/tables.ts";
import { PLAIN_NUMERIC } from "../sql/postgres/tables.ts";
import { cast, identifier, tableSql } from "../sql/syntax.ts";
import { quote, suggestion } from "../words.ts";

type Target = TableShape["columns"][number];

/** Types that hold whatever their Mullion type does. */
const WIDEST =
  /^(bigint|double.*|boolean|date|text|character varying|varchar|timestamp(\(6\))?( .*)?|(numeric|decimal)\(38,.*)$/;

const targetOf = ({ name }: Column, { columns }: TableShape): Target | undefined =>
  columns.find((each) => each.name === name) ?? columns.find((each) => foldName(each.name) === foldName(name));

/** From a float, PostgreSQL would keep 15 digits. */
const storedSql = ({ name, type }: Column, target: Target): string =>
  `CAST(${type.kind === "number" && target.type === PLAIN_NUMERIC ? cast(identifier(name), TEXT) : identifier(name)} AS ${target.declared})`;

/** The rest of a sentence about the target table, when the column cannot go into it as it is. */
export function mismatch(column: Column, shape: TableShape, { login }: ServerSession): string | undefined {
  const target = targetOf(column, shape);
  if (!target) return `has no column ${quote(column.name)}${suggestion(column.name, namesOf(shape.columns))}`;
  const type = DIALECT_TABLES[login.kind].typeOf(target.type);
  return type && commonType(type, column.type)
    ? undefined
    : `has ${quote(target.name)} as ${target.declared}, and here it is ${typeNoun(column.type)}.`;
}

/** The same, for the first value in the working table that would be changed. */
export async function misfit(
  session: ServerSession,
  stage: string,
  columns: readonly Column[],
  shape: TableShape,
): Promise<string | undefined> {
  const { typeOf, read, sent } = DIALECT_TABLES[session.login.kind];
  for (const column of columns) {
    const target = targetOf(column, shape) as Target;
    const type = typeOf(target.type) ?? column.type;
    if (target.type === PLAIN_NUMERIC || (WIDEST.test(target.type) && sameType(type, column.type))) continue;
    const value = identifier(column.name);
    const back = cast(read(storedSql(column, target), { ...column, type, stored: target }), column.type);
    const holds = `has ${quote(target.name)} as ${target.declared}`;
    try {
      const [[first] = []] = await session.cells(
        `SELECT ${sent(value, column.type)} FROM ${stage} WHERE ${back} IS DISTINCT FROM ${value} LIMIT 1`,
      );
      if (first !== undefined) return `${holds}, which cannot hold ${quote(first ?? "")} as it is.`;
    } catch (error) {
      if (!(error instanceof QueryFault)) throw error;
      return `${holds}, which cannot hold every value. ${error.message}`;
    }
  }
  return undefined;
}

export function appendSql(stage: string, columns: readonly Column[], table: TableName, shape: TableShape): string {
  const pairs = columns.map((column) => [column, targetOf(column, shape) as Target] as const);
  const names = pairs.map(([, { name }]) => identifier(name));
  return `INSERT INTO ${tableSql(table)} (${names.join(", ")}) SELECT ${pairs.map((pair) => storedSql(...pair)).join(", ")} FROM ${stage}`;
}

/** Whether the table has just these columns already, so that it can keep its grants, indexes and views. */
export function hasSameColumns(columns: readonly Column[], shape: TableShape, { login }: ServerSession): boolean {
  return (
    columns.length === shape.columns.length &&
    shape.columns.every(({ name, type: stored }, index) => {
      const [own, type] = [columns[index] as Column, DIALECT_TABLES[login.kind].typeOf(stored)];
      return (
        own.name === name &&
        !!type &&
        (stored === PLAIN_NUMERIC ? own.type.kind === "decimal" : sameType(type, own.type))
      );
    })
  );
}
