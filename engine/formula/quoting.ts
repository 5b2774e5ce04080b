// How names and values are written into a formula.
import { KEYWORDS, THIS } from "./keywords.ts";

export function quoteColumn(name: string): string {
  const isBare = /^[a-z_]\w*$/i.test(name) && ![...KEYWORDS, THIS].includes(name.toLowerCase());
  return isBare ? name : bracketed(name);
}

export const bracketed = (name: string): string => `[${name.replaceAll("]", "]]")}]`;
export const quoteText = (text: string): string => `'${text.replaceAll("'", "''")}'`;
