import { type OperationTable, repeating } from "../../../sql/operations.ts";
import {
  ACCENTS,
  capitalisedSql,
  editsCell,
  similarityBy,
  TAKES_ACCENTS,
  withoutStrokes,
  WORD_PATTERN,
} from "../../../sql/spelling.ts";
import { textLiteral } from "../../../sql/syntax.ts";
import { bind } from "./lambdas.ts";

const isBeyondAscii = (text: string): string => `(strlen(${text}) > length(${text}))`;

const mapped = (list: string, body: string): string =>
  `array_to_string(list_transform(${list}, lambda item: ${body}), '')`;

/** ASCII's characters, less NUL and one for each text's own letters. */
const MOST_SHARED = 125;

/** Only letters that both texts have can match, so each of those gets one byte, and the rest one for each text. */
function editsInAnyScript(a: string, b: string): string {
  const [first, second] = ["letters[1]", "letters[2]"];
  const inBytes = (letters: string, own: number): string =>
    mapped(letters, `chr(coalesce(list_position(shared, item), ${MOST_SHARED + own}))`);
  const cell = editsCell(first, second, "diagonals[1]", "diagonals[2]");
  const next = `[list_transform(generate_series(0, len(${first})), lambda place: ${cell}), diagonals[1]]`;
  const steps = `generate_series(1, len(${first}) + len(${second}))`;
  const byTable = `list_reduce(${steps}, lambda diagonals, step: ${next}, CAST([[0], [0]] AS BIGINT[][]))[1][-1]`;
  const edits = `CASE WHEN len(shared) <= ${MOST_SHARED} THEN levenshtein(${inBytes(first, 1)}, ${inBytes(second, 2)}) ELSE ${byTable} END`;
  return bind(
    "letters",
    `[regexp_extract_all(${a}, '(?s).'), regexp_extract_all(${b}, '(?s).')]`,
    bind("shared", `list_intersect(${first}, ${second})`, edits),
  );
}

/** ASCII's control characters, which names do not have. */
const SPARE = Array.from({ length: 31 }, (_, index) => `\\x${(index + 1).toString(16).padStart(2, "0")}`);

/** `levenshtein` counts bytes. A name has few letters of several bytes, and spare ones stand in for them quickly. */
function edits(a: string, b: string): string {
  const both = `${a} || ${b}`;
  const wide = String.raw`regexp_replace(${both}, '[\x00-\x7f]+', '', 'g')`;
  const inBytes = (text: string): string => `translate(${text}, ${wide}, decode(CAST('${SPARE.join("")}' AS BLOB)))`;
  const hasEnough = String.raw`strlen(${both}) - length(${both}) <= ${SPARE.length} AND NOT regexp_matches(${both}, '[\x01-\x1f]')`;
  return `CASE WHEN ${both} IS NULL THEN NULL WHEN NOT ${isBeyondAscii(both)} THEN levenshtein(${a}, ${b}) WHEN ${hasEnough} THEN levenshtein(${inBytes(a)}, ${inBytes(b)}) ELSE ${editsInAnyScript(a, b)} END`;
}

const ONLY_LATIN = textLiteral("[\\x01-\u02af\u1e00-\u1eff]*");
const RUNS = textLiteral(`(?:[${TAKES_ACCENTS}][${ACCENTS}]*)+|[^${TAKES_ACCENTS}]+`);

/** `strip_accents` would take the marks of every script. */
function unaccented(text: string): string {
  const run = `CASE WHEN regexp_matches(item, ${textLiteral(`^[${TAKES_ACCENTS}]`)}) THEN strip_accents(item) ELSE item END`;
  const inRuns = mapped(`regexp_extract_all(nfc_normalize(${text}), ${RUNS})`, run);
  const stripped = `CASE WHEN regexp_full_match(${text}, ${ONLY_LATIN}) THEN strip_accents(${text}) ELSE ${inRuns} END`;
  return `CASE WHEN ${isBeyondAscii(text)} THEN ${withoutStrokes(stripped)} ELSE ${text} END`;
}

export const SPELLING = {
  // `array_to_string` is a macro, which repeats its list.
  proper: (args, type, dialect) =>
    repeating((text) => mapped(`regexp_extract_all(${text}, ${WORD_PATTERN})`, capitalisedSql("item", dialect)))(
      args,
      type,
      dialect,
    ),
  unaccent: repeating(unaccented),
  similarity: similarityBy(edits),
} satisfies OperationTable;
