// Date formats are C's strftime codes: those that every database can follow.
import { quote } from "../message-text.ts";

const DATE_CODES = ["Y", "y", "m", "-m", "b", "B", "d", "-d", "j", "a", "A", "u", "G", "V", "%"];
const TIME_CODES = ["H", "-H", "I", "-I", "p", "M", "S", "f", "z"];

const codesIn = (format: string): string[] => [...format.matchAll(/%(-?.?)/gs)].map(([, code = ""]) => code);

export const hasTime = (format: string): boolean => codesIn(format).some((code) => TIME_CODES.includes(code));

const HOUR_CODES = ["H", "-H", "I", "-I"];

/** The rest of a sentence, when the format cannot be used. A timestamp's minutes may be written without its date. */
export function formatProblem(format: string, writesTimestamp = false): string | undefined {
  const codes = codesIn(format);
  const unknown = codes.find((code) => !DATE_CODES.includes(code) && !TIME_CODES.includes(code));
  if (codes.length === 0 || unknown !== undefined) {
    const fault = unknown === undefined ? `${quote(format)} has no codes` : `${quote(`%${unknown}`)} is not a code`;
    return `${fault}; write a format like %d/%m/%Y %H:%M:%S.`;
  }
  const isOfDate = !writesTimestamp || codes.some((code) => code !== "%" && DATE_CODES.includes(code));
  if (isOfDate && codes.includes("M") && !codes.some((code) => HOUR_CODES.includes(code)))
    return `${quote(format)} has %M, the minute, but no hour; write %m for the month.`;
  return undefined;
}
