// Trino has no transaction that spans statements, so a table's old rows are kept under another name until the new are in.
import { randomBytes } from "node:crypto";
import type { TableName } from "../../../../schemas/tables.ts";
import { Fault, messageOf } from "../../../errors.ts";
import { tableSql } from "../../../sql/syntax.ts";
import { QueryFault } from "../../query-faults.ts";
import { InDoubt } from "../../server-faults.ts";
import { insertSql, type TableInsert } from "../../server-session.ts";

export const workingTable = ({ schema, name }: TableName, purpose: string): string =>
  tableSql({
    schema,
    name: `mullion_${purpose}_${name.replace(/\W/g, "").slice(0, 40)}_${randomBytes(6).toString("hex")}`,
  });

export interface Statements {
  /** Runs the statement to its end, even if the job is cancelled meanwhile. */
  run(sql: string): Promise<void>;
  /** The tables that are dropped when the session closes. */
  readonly working: Set<string>;
}

/** Only the server's own refusal shows that a statement had no effect. */
const wasRefused = (error: unknown): boolean => error instanceof QueryFault;

const succeeds = (work: Promise<void>): Promise<boolean> =>
  work.then(
    () => true,
    () => false,
  );

const inDoubt = (error: unknown, state: string): Fault => new InDoubt(`${messageOf(error)} ${state}`);

export async function createTable(
  { run, working }: Statements,
  stage: string,
  target: TableName,
  exists: boolean,
): Promise<void> {
  const [table, old] = [tableSql(target), workingTable(target, "old")];
  const rename = (from: string, to: string): Promise<void> => run(`ALTER TABLE ${from} RENAME TO ${to}`);
  let isAside = false;
  try {
    if (exists) await rename(table, old);
    isAside = exists;
    await rename(stage, table);
  } catch (error) {
    if (!isAside && wasRefused(error)) throw error;
    // This fails if the new table has taken the name after all.
    if (exists && (await succeeds(rename(old, table)))) throw error;
    working.delete(stage);
    throw inDoubt(
      error,
      `If ${table} is missing, ${exists ? `its old rows are in ${old}, and ` : ""}the new rows are in ${stage}.`,
    );
  }
  working.delete(stage);
  if (exists) working.add(old);
}

/** In place, so that the table keeps its partitioning, format, location and grants. */
export async function fillTable({ run, working }: Statements, insert: TableInsert): Promise<void> {
  const table = tableSql(insert.target);
  if (!insert.replaces)
    return run(insertSql(insert)).catch((error: unknown) => {
      throw wasRefused(error)
        ? error
        : inDoubt(error, `It is unknown whether the rows were added to ${table}; look before running again.`);
    });
  const old = workingTable(insert.target, "old");
  working.add(old);
  await run(`CREATE TABLE ${old} AS SELECT * FROM ${table}`);
  let isEmptied = false;
  try {
    await run(`DELETE FROM ${table}`);
    isEmptied = true;
    await run(insertSql(insert));
  } catch (error) {
    const restore = async (): Promise<void> => {
      if (isEmptied) await run(`INSERT INTO ${table} SELECT * FROM ${old}`);
      // Without transactions, a statement that failed may still have done part of its work.
      await run(`SELECT IF((SELECT count(*) FROM ${table}) <> (SELECT count(*) FROM ${old}), fail('changed'))`);
    };
    // Putting rows back beside a statement that may yet finish could double them.
    if (wasRefused(error) && (await succeeds(restore()))) throw error;
    for (const name of [old, insert.stage]) working.delete(name);
    throw inDoubt(
      error,
      `${table} may lack rows; its old rows are in ${old}, and the new rows are in ${insert.stage}.`,
    );
  }
}
