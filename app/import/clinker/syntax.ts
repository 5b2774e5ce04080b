import type { SyntaxNode } from "@lezer/common";
import { LONGEST_FORMULA } from "../../../engine/formula/syntax.ts";
import { quote } from "../../../engine/message-text.ts";
import { refuse } from "../builder.ts";
import { DEEPEST_FILE } from "../limits.ts";
import { parser } from "./cxl.grammar";

export interface Cxl {
  /** The grammar's name for it. */
  readonly kind: string;
  readonly text: string;
  readonly children: readonly Cxl[];
  readonly isExpression: boolean;
}

export const operandsOf = (node: Cxl | undefined): Cxl[] => node?.children.filter((child) => child.isExpression) ?? [];
export const childOf = (node: Cxl | undefined, kind: string): Cxl | undefined =>
  node?.children.find((child) => child.kind === kind);

/** A program's statements. */
export function parseCxl(source: string): readonly Cxl[] {
  if (source.length > 10 * LONGEST_FORMULA) refuse("Its CXL is too long.");
  function read(node: SyntaxNode, depth: number): Cxl {
    if (depth > DEEPEST_FILE) refuse("Its CXL is nested too deeply.");
    if (node.type.isError) {
      const line =
        source.slice(0, node.from).trimEnd().length === source.trimEnd().length
          ? source.trimEnd()
          : source.slice(0, node.from);
      const number = line.split("\n").length;
      refuse(`Line ${number} of its CXL is not understood: ${quote(source.split("\n")[number - 1]?.trim() ?? "")}.`);
    }
    const children = [];
    for (let child = node.firstChild; child; child = child.nextSibling) children.push(read(child, depth + 1));
    return {
      kind: node.name,
      text: source.slice(node.from, node.to),
      children,
      isExpression: node.type.is("Expression"),
    };
  }
  return read(parser.parse(source).topNode, 0).children;
}

const ESCAPES: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t", '"': '"', "'": "'", "\\": "\\" };

export const unquoted = (literal: string): string =>
  literal.slice(1, -1).replace(/\\(.)/gs, (escape, letter: string) => ESCAPES[letter] ?? escape);
