import { FUNCTION_GROUPS, signatureOf } from "../../../engine/formula/functions/all.ts";

/** Every function, as Markdown. */
export function functionReference(): string {
  const sections = Object.entries(FUNCTION_GROUPS).map(([title, functions]) => {
    const entries = Object.entries(functions).map(([name, about]) => {
      const [formula, result] = about.example;
      const gives = result === undefined ? "" : ` gives \`${result}\``;
      return `- **\`${signatureOf(name, about)}\`** ${about.summary} \`${formula}\`${gives}.`;
    });
    return `### ${title}\n\n${entries.join("\n")}\n`;
  });
  return sections.join("\n");
}
