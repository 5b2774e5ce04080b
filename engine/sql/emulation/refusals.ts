// What neither server can do exactly.
import { type Expression, fixedValue, type Operation } from "../../plan/expressions.ts";
import type { Refusal } from "../dialect.ts";
import { plainPattern } from "./regexes.ts";

export const callsOf =
  (
    operations: readonly Operation[],
    holds: (args: readonly Expression[]) => boolean = () => true,
  ): Refusal["applies"] =>
  (value) =>
    value.kind === "call" && operations.includes(value.operation) && holds(value.args);

export const textFrom =
  (kind: "number" | "list"): Refusal["applies"] =>
  (value) =>
    value.kind === "convert" && value.type.kind === "text" && value.value.type.kind === kind;

function isPlain(pattern: Expression | undefined): boolean {
  const text = fixedValue(pattern);
  return text !== undefined && plainPattern(text) !== undefined;
}

export const SHARED_REFUSALS: readonly Refusal[] = [
  {
    what: "`try_parse_date`",
    why: "it reads dates by other rules; use `try_cast` on text that is written like 2025-03-14, or `make_date` on its parts",
    applies: (value) => value.kind === "convert" && !!value.format && !value.blame,
  },
  {
    what: "`parse_date`",
    why: "it reads dates by other rules; cast text that is written like 2025-03-14 instead",
    applies: (value) => value.kind === "convert" && !!value.format,
  },
  {
    what: "a list turned into text",
    why: "it writes lists differently; use `list_join`",
    applies: textFrom("list"),
  },
  {
    what: "a pattern that varies by row, or has flags, `\\b` or named classes",
    why: "its regular expressions differ there; keep to characters, `[…]`, `\\d`, `\\w`, `\\s`, groups, repeats, `^` and `$`",
    applies: callsOf(
      ["regex_match", "regex_extract", "regex_replace", "regex_split"],
      ([, pattern]) => !isPlain(pattern),
    ),
  },
  {
    what: "a time zone's abbreviation",
    why: "it may ignore summer time; name the zone like Europe/Berlin",
    applies: callsOf(["to_zone", "from_zone"], ([, zone]) => !/\/|^UTC$/.test(fixedValue(zone) ?? "")),
  },
];
