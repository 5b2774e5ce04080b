import { DIALECTS } from "../../engine/sql/dialects.ts";
import { capitalised, listed } from "../../engine/words.ts";
import { ENGINE_TITLES } from "../../schemas/tables.ts";

const row = (cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
const table = (head, rows) => [head, head.map(() => "-"), ...rows].map(row).join("\n");

function refusals() {
  const dialects = Object.values(DIALECTS);
  const rows = [...new Set(dialects.flatMap((dialect) => dialect.refusals))].map((refusal) => [
    capitalised(refusal.what),
    listed(dialects.filter((each) => each.refusals.includes(refusal)).map(({ name }) => ENGINE_TITLES[name])),
    refusal.why,
  ]);
  return table(["Refused", "On", "Because"], rows);
}

export const SECTIONS = { refusals };
