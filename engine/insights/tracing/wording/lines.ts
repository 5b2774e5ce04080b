// A Read's rows are listed by line, so a sentence that gives a row's number gives its line too.
import type { TracedRows } from "../../../../schemas/tracing.ts";
import type { AskedStep } from "./asked-step.ts";

/** Text in quotes, which is the user's; or else the word before "row 3", its number, and any bracket that opens after. */
const MENTION = /"[^"]*"|(?<!\w)'[^']*'|(?<=(\w*) ?)\b[Rr]ow (\d+(?:,\d{3})*)\b( \()?/g;

/** "right row 1 (2 days earlier)" becomes "right row 1 (line 2, 2 days earlier)". */
export function withLines(sentence: string, { node, wires, facts }: AskedStep, listed: readonly TracedRows[]): string {
  const ports = node.definition?.inputs.map(({ label }) => label.toLowerCase()) ?? [];
  function inputOf(before: string, after: string): number {
    // As in "from 10 in row 1 to 30 in row 3 of the input".
    if (/^( to .+ row [\d,]+)? of the input/.test(after)) return 0;
    if (!after.startsWith(" of ")) return wires.length > 1 ? ports.indexOf(before.toLowerCase()) : -1;
    // One name may begin with another.
    const lengths = facts.inputs.map(({ name }) => (after.startsWith(` of ${name}`) ? name.length : 0));
    const longest = Math.max(...lengths);
    const named = wires.filter((_, index) => lengths[index] === longest);
    // Of two inputs with one label, only the one that gave the value is named.
    return longest
      ? wires.findIndex(
          (_, index) => lengths[index] === longest && (named.length === 1 || facts.inputs[index]?.used.length),
        )
      : -1;
  }
  return sentence.replace(
    MENTION,
    (mention, before: string = "", number: string = "", bracket: string = "", at: number) => {
      const output = number && wires[inputOf(before, sentence.slice(at + mention.length - bracket.length))];
      const wanted = Number(number.replaceAll(",", ""));
      const place = listed.find((each) => each.output === output)?.rows.find(({ row }) => row === wanted)?.place;
      if (!place) return mention;
      const line = `line ${place.line.toLocaleString("en")}`;
      return bracket ? `${mention}${line}, ` : `${mention} (${line})`;
    },
  );
}
