// Text that a spreadsheet would take for a formula. The patterns read alike in JavaScript and on every engine.

const SIGN = String.raw`^\s*[-+@]`;
const FUNCTION_CALL = String.raw`[A-Za-z_][\w.]*\(`;
/** To another program (`cmd|…!A0`), sheet (`Sheet1!A1`) or file (`'file:///…'`). */
const LINK = String.raw`\|(?:.|\n)*!|[\w'\]]!\$?[A-Za-z]+\$?\d|['"]\w+://`;

/** Would run: it starts with `=`, or with a sign and then a function call or a link. */
export const RUNS = String.raw`^\s*=|${SIGN}(?:.|\n)*(?:${FUNCTION_CALL}|${LINK})`;

/** That, or a word such as `-2+3` or `@name`, which would be changed. Not `+49 221 123`, `- none -` or `-5`. */
export const NEEDS_APOSTROPHE = String.raw`${RUNS}|${SIGN}\S*[^\s\d.,]\S*$`;

/** Spaces, signs and `=` all sort before this, so a comparison can spare most text the slower patterns. */
export const FIRST_SAFE_TEXT = "A";

const GUARDED = new RegExp(NEEDS_APOSTROPHE);

/** An apostrophe tells a spreadsheet that what follows is text. */
export const keptAsText = (text: string): string => (GUARDED.test(text) ? `'${text}` : text);
