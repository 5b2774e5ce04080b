import { type OperationTable, plain, repeating } from "../../../sql/operations.ts";
import {
  ACCENTED_PATTERN,
  capitalisedSql,
  editsCell,
  similarityBy,
  withoutStrokes,
  WORD_PATTERN,
} from "../../../sql/spelling.ts";
import { byCodePoint } from "./primitives.ts";

/** PostgreSQL's own `levenshtein` is in an extension, which a database may lack. */
function edits(a: string, b: string): string {
  const letters = `SELECT string_to_array(${byCodePoint(a)}, NULL) AS a, string_to_array(${byCodePoint(b)}, NULL) AS b OFFSET 0`;
  const cells = `ARRAY(SELECT ${editsCell("a", "b", "latest", "earlier")} FROM generate_series(0, cardinality(a)) AS places(place))`;
  const end = "cardinality(a) + cardinality(b)";
  const diagonals = `SELECT 1, ARRAY[0], ARRAY[0] UNION ALL SELECT step + 1, ${cells}, latest FROM diagonals WHERE step <= ${end}`;
  const last = `WITH RECURSIVE diagonals(step, latest, earlier) AS (${diagonals}) SELECT latest[cardinality(a) + 1] FROM diagonals WHERE step > ${end}`;
  return `(SELECT (${last}) FROM (${letters}) AS letters)`;
}

export const SPELLING = {
  proper: (args, type, dialect) =>
    repeating((text) => {
      const words = `regexp_matches(${byCodePoint(text)}, ${WORD_PATTERN}, 'g') WITH ORDINALITY AS words(word, place)`;
      const capitalised = `ARRAY(SELECT ${capitalisedSql("word[1]", dialect)} FROM ${words} ORDER BY words.place)`;
      return `CASE WHEN ${text} IS NOT NULL THEN array_to_string(${capitalised}, '') END`;
    })(args, type, dialect),
  unaccent: plain((text) =>
    withoutStrokes(
      String.raw`normalize(regexp_replace(${byCodePoint(`normalize(${text}, NFD)`)}, ${ACCENTED_PATTERN}, '\1', 'g'))`,
    ),
  ),
  similarity: similarityBy(edits),
} satisfies OperationTable;
