import { reuse as reuseIn } from "../../../sql/let-bindings.ts";

export const bind = (name: string, sql: string, body: string): string =>
  `list_transform([${sql}], lambda ${name}: ${body})[1]`;

export const reuse = (sql: string, body: (value: string) => string): string => reuseIn({ bind }, sql, body);
