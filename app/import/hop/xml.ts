import { SaxesParser } from "saxes";
import type { Json, JsonObject } from "../../../schemas/json.ts";
import { isJsonObject } from "../../../engine/document/json.ts";
import { Fault } from "../../../engine/errors.ts";
import { DEEPEST_FILE } from "../limits.ts";

interface Open {
  text: string;
  readonly children: Map<string, Json[]>;
}

const opened = (): Open => ({ text: "", children: new Map() });

/** An element is its text, or its children by tag; a repeated tag is a list. Hop uses no attributes. */
function valueOf({ text, children }: Open): Json {
  if (children.size === 0) return /^\s*\n\s*$/.test(text) && text.includes(" ") ? "" : text;
  return Object.fromEntries([...children].map(([tag, values]) => [tag, values.length > 1 ? values : values[0]]));
}

/** The parser expands no entities but XML's own five, and so reads no other file. */
export function parseXml(text: string): Json {
  const parser = new SaxesParser();
  const stack = [opened()];
  const fail = (reason: string): never => {
    throw new Fault(`line ${parser.line}: ${reason}`);
  };
  const addText = (piece: string): void => void ((stack.at(-1) as Open).text += piece);
  parser.on("error", ({ message }) => fail(`it is not valid XML: ${message.replace(/^\d+:\d+: /, "")}`));
  parser.on("doctype", () => fail("it has a DOCTYPE, which no pipeline has"));
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.on(
    "opentag",
    () => stack.push(opened()) > DEEPEST_FILE && fail(`it is nested more than ${DEEPEST_FILE} deep`),
  );
  parser.on("closetag", ({ name }) => {
    const value = valueOf(stack.pop() as Open);
    const { children } = stack.at(-1) as Open;
    if (!children.get(name)?.push(value)) children.set(name, [value]);
  });
  // Hop accepts a licence comment before the declaration, which XML does not.
  parser.write(text.replace(/<\?xml\s[^?\n]{0,200}\?>/, "")).close();
  return valueOf(stack[0] as Open);
}

/** An element's settings, by paths like `file/name`. */
export class Tags {
  constructor(readonly json: Json) {}

  all(path: string): Tags[] {
    const childrenOf = (parent: Json, tag: string): Json[] =>
      isJsonObject(parent) && Object.hasOwn(parent, tag) ? [parent[tag] ?? ""].flat() : [];
    const found = path
      .split("/")
      .reduce((parents, tag) => parents.flatMap((parent) => childrenOf(parent, tag)), [this.json]);
    return found.map((json) => new Tags(json));
  }

  texts(path: string): string[] {
    return this.all(path).map(({ json }) => (typeof json === "string" ? json : ""));
  }

  /** From the first path that has any; empty when none does. */
  text(...paths: readonly string[]): string {
    return paths.map((path) => this.texts(path)[0]).find(Boolean) ?? "";
  }

  flag(path: string, usual = false): boolean {
    const text = this.text(path);
    return text ? /^(y|yes|true|t)$/i.test(text) : usual;
  }

  /** Undefined unless it is above 0: Hop writes -1 and -2 for "none" and "unchanged". */
  size(path: string): number | undefined {
    const size = Number(this.text(path));
    return Number.isInteger(size) && size > 0 ? size : undefined;
  }

  without(...tags: readonly string[]): JsonObject {
    return Object.fromEntries(
      Object.entries(isJsonObject(this.json) ? this.json : {}).filter(([tag]) => !tags.includes(tag)),
    );
  }
}
