import type { Json } from "../../schemas/json.ts";
import { isJsonObject } from "../../engine/document/json.ts";

export const LEFT_OUT = "A password or key in its settings was left out.";

const SECRET_NAME =
  /(pass(word|wd|phrase)|pwd|secret|token|credentials?|authorization|(api|access|account|private|secret|shared)[_\- ]?key)\d*$|^pass$/i;
/** Where a name and its value are settings side by side, as in a header or a parameter. */
const NAME_KEYS = ["name", "key", "variable", "variable_name"];
const VALUE_KEYS = /^((default|variable)_?)?value$|^(nullif|default)$/i;

export const isSecretName = (name: string): boolean => SECRET_NAME.test(name.trim());

/** Takes credentials out of addresses, connection strings, headers and Hop's own obscured passwords. */
export function withoutSecrets(text: string): string {
  return text
    .replace(/\bEncrypted [\da-f]{16,}/gi, "")
    .replace(/(:\/\/)[^/\s:@]{0,200}:[^/\s]{1,500}@/g, "$1")
    .replace(/(password|passwd|pwd|secret|token|api_?key|accountkey|\bsig)=(?!\$\{)[^&;\s"']+/gi, "$1=")
    .replace(/((?:password|passwd|secret|token|api_?key)["']?\s{0,9}[:=]\s{0,9})(["'])(?!\$\{).{1,500}?\2/gi, "$1$2$2")
    .replace(/\b(Bearer|Basic) (?=[\w.+/-]*[\d=])[\w.+/=-]{12,}/g, "$1 ");
}

/** Only names a variable, whose value is kept elsewhere. */
const isReference = (value: Json | undefined): boolean => typeof value === "string" && /^\$\{[^}]*\}$/.test(value);

/** The same settings with each credential blank. `found` is called for each. */
export function scrubbed(settings: Json, found: () => void, isSecret = false): Json {
  if (Array.isArray(settings)) return settings.map((item: Json) => scrubbed(item, found, isSecret));
  if (isJsonObject(settings)) {
    const namesSecret = NAME_KEYS.some((key) => typeof settings[key] === "string" && isSecretName(settings[key]));
    const hides = (key: string): boolean => isSecret || isSecretName(key) || (namesSecret && VALUE_KEYS.test(key));
    return Object.fromEntries(
      Object.entries(settings).map(([key, value]) => [key, scrubbed(value ?? null, found, hides(key))]),
    );
  }
  const isHidden =
    isSecret && settings !== null && !isReference(settings) && !/^([yn]|true|false)$/i.test(String(settings));
  const kept = isHidden ? "" : typeof settings === "string" ? withoutSecrets(settings) : settings;
  if (kept !== settings) found();
  return kept;
}
