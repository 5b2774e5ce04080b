import type { TableSettings, TableSpec } from "../../../schemas/tables.ts";
import { Report } from "../../../engine/validation/report.ts";

export function checkTable({ connection, schema, table }: TableSettings, report = new Report()): TableSpec | undefined {
  if (!connection) report.at("connection").error("Choose a connection.");
  if (!table) report.at("table").error("Name the table.");
  const unfit = Object.entries({ schema, table }).find(([, name]) => name?.includes("\0"));
  if (unfit) return report.at(unfit[0]).error("A name cannot hold a NUL character.");
  return connection && table ? { connection, schema: schema || undefined, table } : undefined;
}

export const describeTable = ({ schema, table = "" }: TableSettings): string => (schema ? `${schema}.${table}` : table);
