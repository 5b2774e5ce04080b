import type { Json, JsonObject } from "../../schemas/json.ts";
import { isJsonObject } from "../../engine/document/json.ts";

export const LEFT_OUT = "A password or key in its settings was left out.";

export const BODY_LEFT_OUT = "Its commands or requests were not copied, since they may hold a password.";

const SECRET_NAME =
  /(pass(word|wd|phrase)|pwd|secret|token|credentials?|authorization|(api|access|account|private|secret|shared)[_\- ]?key)\d*$|(^|[_. -]|file)pass$/i;
/** A value's own name may go on, as in `PASSWORD_PROD`; a setting's that does, such as `passwordField`, only points to one. */
const SECRET_WORD = /(^|[_. -])(password|passwd|pwd|secret|api_?key)[_. -](?!(field|column|file|path)$)/i;
/** Where a name and its value are settings side by side, as in a header or a parameter. */
const NAME_KEYS = ["name", "key", "variable", "variable_name", "field_name"];
const VALUE_KEYS = /^((default|variable)_?)?value$|^(nullif|default|input|field_a)$/i;

export const isSecretName = (name: string): boolean => SECRET_NAME.test(name.trim()) || SECRET_WORD.test(name);

/** Takes credentials out of addresses, connection strings, headers and Hop's own obscured passwords. */
export function withoutSecrets(text: string): string {
  return text
    .replace(/\bEncrypted [\da-f]{16,}/gi, "")
    .replace(/(:\/\/)[^/\s:@]{0,200}:[^/\s]{1,500}@/g, "$1")
    .replace(/(password|passwd|pwd|secret|token|api_?key|accountkey|\bsig)=(?!\$\{)[^&;\s"']+/gi, "$1=")
    .replace(/((?:password|passwd|secret|token|api_?key)["']?\s{0,9}[:=]\s{0,9})(["'])(?!\$\{).{1,500}?\2/gi, "$1$2$2")
    .replace(/(jdbc:oracle:\w{1,9}:)[^/\s@]{1,200}\/(?!\$\{)[^\s@]{1,200}@/gi, "$1@")
    .replace(/\b((?:identified by|password) {1,9})(["'])(?!\$\{)[^\s"']{1,500}\2/gi, "$1$2$2")
    .replace(/((?:\bpassword|\bpwd): {0,9}|--password )(?!\$\{)[^\s"']{1,500}(?= *$| -)/gim, "$1")
    .replace(/(\b(?:mysql\w*|mariadb[\w-]*|sshpass)\b.{0,500}? -p)(?!\$\{)(?:"[^"]*"|'[^']*'|\S+)/g, "$1")
    .replace(/(\bcurl\b.{0,500}? (?:-u|--user)[ =]?["']?[^\s:]{1,200}:)(?!\$\{)[^\s"']+/g, "$1")
    .replace(/-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[^]*?(-----END [A-Z ]{0,40}-----|$)/g, "")
    .replace(/\b(Bearer|Basic) (?=[\w.+/-]*[\d=])[\w.+/=-]{12,}/g, "$1 ");
}

/** Only names a variable, whose value is kept elsewhere. */
const isReference = (value: Json | undefined): boolean => typeof value === "string" && /^\$\{[^}]*\}$/.test(value);

/** A grid's cells are named by their place. */
function withoutSecretCells({ fields, data }: JsonObject, found: () => void): JsonObject {
  const listOf = (parent: Json | undefined, tag: string): Json[] =>
    isJsonObject(parent) ? [parent[tag] ?? []].flat() : [];
  const hidden = listOf(fields, "field").map((field) => isJsonObject(field) && isSecretName(String(field.name)));
  if (!hidden.includes(true) || listOf(data, "line").length === 0) return {};
  const line = listOf(data, "line").map((each) => ({
    item: listOf(each, "item").map((cell, index) => (hidden[index] ? scrubbed(cell, found, true) : cell)),
  }));
  return { data: { line } };
}

/** The same settings with each credential blank. `found` is called for each. */
export function scrubbed(settings: Json, found: () => void, isSecret = false): Json {
  if (Array.isArray(settings)) return settings.map((item: Json) => scrubbed(item, found, isSecret));
  if (isJsonObject(settings)) {
    const namesSecret = NAME_KEYS.some((key) => typeof settings[key] === "string" && isSecretName(settings[key]));
    const hides = (key: string): boolean => isSecret || SECRET_NAME.test(key) || (namesSecret && VALUE_KEYS.test(key));
    return Object.fromEntries(
      Object.entries({ ...settings, ...withoutSecretCells(settings, found) }).map(([key, value]) => [
        key,
        scrubbed(value ?? null, found, hides(key)),
      ]),
    );
  }
  const isHidden =
    isSecret && settings !== null && !isReference(settings) && !/^([yn]|true|false)$/i.test(String(settings));
  const kept = isHidden ? "" : typeof settings === "string" ? withoutSecrets(settings) : settings;
  if (kept !== settings) found();
  return kept;
}
