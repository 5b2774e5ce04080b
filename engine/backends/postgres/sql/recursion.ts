// PostgreSQL has no index on computed rows, so a recursive join would read them all again at each step. Instead each
// partition is packed into one row and walked by position, in JSON arrays: its own are searched from their start.
import type { DataType } from "../../../../schemas/column-types.ts";
import { TEXT } from "../../../plan/type-rules.ts";
import { type Recursion, selectedAs } from "../../../sql/recurrences.ts";
import { cast } from "../../../sql/syntax.ts";
import { overClause } from "../../../sql/window-frames.ts";

/** Both halves of a recursive query must agree on it. */
export const collated = (sql: string, type: DataType): string =>
  (type.kind === "list" ? type.of : type).kind === "text" ? `${sql} COLLATE "default"` : sql;

export function recursion({ order, from, ordering, given, carried, formulas, results }: Recursion): string {
  const [done, place, size] = ["done", "place", "size"].map((name) => `${order}_${name}`);
  const keys = ordering.partition.map((sql, index) => ({ sql, name: `${order}_key${index}` }));
  const numbering = `row_number() ${overClause(ordering.partition, ordering.exact)} AS ${place}`;
  const numbered = `SELECT ${[order, numbering, ...[...keys, ...given].map(selectedAs)].join(", ")} FROM ${from}`;

  const packed = [{ name: order, type: { kind: "integer" } as const }, ...given];
  const arrays = packed.map(
    ({ name }, index) => `jsonb_agg(${cast(name, TEXT)} ORDER BY ${place}) AS ${order}_all${index}`,
  );
  const grouping = keys.length ? `GROUP BY ${keys.map(({ name }) => name).join(", ")}` : "HAVING count(*) > 0";
  const partitions = `SELECT count(*) AS ${size}, ${arrays.join(", ")} FROM (${numbered}) AS numbered ${grouping}`;
  const rowAt = (position: string): string[] =>
    packed.map(({ name, type }, index) => `${cast(`${order}_all${index} ->> ${position}`, type)} AS ${name}`);

  const starts = carried.map(({ name, start, type }) => `${collated(start, type)} AS ${name}`);
  const operands = [
    `prior.${place} + 1 AS ${place}`,
    ...rowAt(`prior.${place}`),
    ...carried.flatMap(({ name, becomes }) => (becomes ? `prior.${name} AS ${becomes}` : [])),
  ];
  // OFFSET keeps the planner from copying a value to each place where it is used.
  const advanced = formulas.reduce(
    (rows, { name, sql, type }) => `SELECT *, ${collated(sql, type)} AS ${name} FROM (${rows} OFFSET 0) AS layer`,
    `SELECT ${operands.join(", ")} FROM ${done} AS prior WHERE prior.${place} < ${size}`,
  );
  const walk = `WITH RECURSIVE ${done} AS (
      SELECT 0 AS ${place}, ${order}, ${starts.join(", ")} FROM (SELECT ${rowAt("0").join(", ")} OFFSET 0) AS first_row
      UNION ALL SELECT ${[place, order, ...carried.map(({ name }) => name)].join(", ")} FROM (${advanced}) AS layer)
    SELECT ${[order, ...results].join(", ")} FROM ${done} WHERE ${place} > 0`;
  return `SELECT walked.* FROM (${partitions}) AS partitions CROSS JOIN LATERAL (${walk}) AS walked`;
}
