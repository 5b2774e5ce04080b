// Formulas' patterns are RE2's. Servers have other flavours, so only the part that all share is sent to them.
const ESCAPED = String.raw`\\[!-/:-@[-\x60{-~]`;
const TOKEN = new RegExp(
  [
    String.raw`\[\^?(?:[^\][\\&]|\\[dws]|${ESCAPED})+\]`,
    String.raw`\\[dDwWsS]`,
    ESCAPED,
    String.raw`\(\?:|\((?!\?)`,
    String.raw`\{\d\d?(?:,\d?\d?)?\}`,
    String.raw`[^\\[\]{}(]`,
  ].join("|"),
  "gsu",
);

/** Spelled out, since elsewhere they take in other scripts' digits and letters too. */
const CLASSES: Record<string, string> = { d: "0-9", w: "0-9A-Za-z_", s: String.raw`\t\n\f\r ` };

function plainToken(token: string): string {
  if (token.startsWith("[")) return token.replace(/\\(.)/g, (escape, letter: string) => CLASSES[letter] ?? escape);
  if (token === ".") return String.raw`[^\n]`;
  const letter = token.startsWith("\\") ? token.slice(1) : "";
  const members = CLASSES[letter.toLowerCase()];
  return members ? `[${letter in CLASSES ? "" : "^"}${members}]` : token;
}

/** The pattern in a form that servers read as RE2 does, with `end` for `$`; undefined when there is none. */
export function plainPattern(pattern: string, end = "$"): string | undefined {
  const tokens = pattern.match(TOKEN) ?? [];
  return tokens.join("") === pattern
    ? tokens.map((token) => (token === "$" ? end : plainToken(token))).join("")
    : undefined;
}
