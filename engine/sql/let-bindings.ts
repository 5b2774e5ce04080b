// Names a value that is used several times; repeating its text would double the query at each level of nesting.
import type { Dialect } from "./dialect.ts";
import { isSimple } from "./syntax.ts";

type Binder = Pick<Dialect, "bind">;
type Body = (value: string) => string;

/** A name that hides neither a column nor another such name in this SQL. */
function unusedIn(sql: string): string {
  const words = new Set(sql.toLowerCase().match(/\bit\d*\b/g));
  let name = "it";
  for (let number = 2; words.has(name); number++) name = `it${number}`;
  return name;
}

export function reuse({ bind }: Binder, sql: string, body: Body): string {
  if (isSimple(sql)) return body(sql);
  const name = unusedIn(body(""));
  return bind(name, sql, body(name));
}

export const isShort = (sql: string): boolean => sql.length <= 160;

/** As `reuse`, but a short value is simply repeated, which runs faster and reads better. */
export function repeatable(binder: Binder, sql: string, body: Body): string {
  return isShort(sql) ? body(sql) : reuse(binder, sql, body);
}
