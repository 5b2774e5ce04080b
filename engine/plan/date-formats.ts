// Date formats are C's strftime codes: those that every database can follow.
import { quote } from "../words.ts";

const DATE_CODES = ["Y", "y", "m", "-m", "b", "B", "d", "-d", "j", "a", "A", "u", "G", "V", "%"];
const TIME_CODES = ["H", "-H", "I", "-I", "p", "M", "S", "f", "z"];

const codesIn = (format: string): string[] => [...format.matchAll(/%(-?.?)/gs)].map(([, code = ""]) => code);

export const hasTime = (format: string): boolean => codesIn(format).some((code) => TIME_CODES.includes(code));

/** The rest of a sentence, when the format cannot be used. */
export function formatProblem(format: string): string | undefined {
  const codes = codesIn(format);
  const unknown = codes.find((code) => !DATE_CODES.includes(code) && !TIME_CODES.includes(code));
  if (codes.length && unknown === undefined) return undefined;
  const fault = unknown === undefined ? `${quote(format)} has no codes` : `${quote(`%${unknown}`)} is not a code`;
  return `${fault}; write a format like %d/%m/%Y %H:%M:%S.`;
}
