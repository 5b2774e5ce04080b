import { z } from "zod";

export const SCALAR_KINDS = ["text", "integer", "decimal", "number", "boolean", "date", "timestamp"] as const;
export const scalarKind = z.enum(SCALAR_KINDS);
export type ScalarKind = z.infer<typeof scalarKind>;

export type DataType =
  | { readonly kind: Exclude<ScalarKind, "decimal" | "text" | "timestamp"> }
  /** `isUtc` marks a server's timestamp with a time zone, so that a new table has one too. */
  | { readonly kind: "timestamp"; readonly isUtc?: true }
  /** `because` says what kept a file's column from being numbers or dates. */
  | { readonly kind: "text"; readonly because?: string }
  | { readonly kind: "decimal"; readonly scale: number }
  | { readonly kind: "list"; readonly of: DataType };

export interface Column {
  readonly name: string;
  readonly type: DataType;
}

/** A value in its written form, so that no digit passes through a JavaScript number. A list is JSON text. */
export type Cell = string | null;
