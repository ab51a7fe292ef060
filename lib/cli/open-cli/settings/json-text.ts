import { createScanner, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { lineEnding, Unusable } from "./entries";

// jsonc-parser's own `modify` lays out the neighbouring lines again, and deletes the comments beside what it removes.

export function parseJson(text: string): Node | undefined {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowEmptyContent: true });
  const [first] = errors;
  if (first) {
    const line = text.slice(0, first.offset).split("\n").length;
    const cause = printParseErrorCode(first.error).replace(/\B[A-Z]/g, " $&");
    throw new Unusable(`is not valid JSON (line ${line}: ${cause.toLowerCase()}). Correct it, and run this again`);
  }
  if (root && root.type !== "object") throw new Unusable("must hold a JSON object. Correct it, and run this again");
  return root;
}

/** Of a name that is written twice the last counts, as it does for the CLIs. */
export function nodeAt(root: Node | undefined, path: string[]): Node | undefined {
  return path.reduce<Node | undefined>(
    (node, name) =>
      node?.type === "object"
        ? node.children?.findLast(({ children }) => children?.[0]?.value === name)?.children?.[1]
        : undefined,
    root,
  );
}

function endOf({ offset, length }: Node): number {
  return offset + length;
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1, offset))?.[0] ?? "";
}

/** Adds a last item to an array, or with `name` a last property to an object, in the layout that the file has. */
export function append(text: string, container: Node, value: unknown, name?: string): string {
  const last = container.children?.at(-1);
  const close = endOf(container) - 1;
  const at = text.slice(0, close).trimEnd().length;
  const label = name === undefined ? "" : `${JSON.stringify(name)}: `;
  let added = label + JSON.stringify(value);
  if (text.slice(at, close).includes("\n")) {
    const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
    const indent = indentAt(text, close) + step;
    added = `\n${label}${JSON.stringify(value, null, step)}`.replaceAll("\n", lineEnding(text) + indent);
  }
  const comma = last ? endOf(last) : at;
  return text.slice(0, comma) + (last ? "," : "") + text.slice(comma, at) + added + text.slice(at);
}

function commaAfter(text: string, node: Node): number {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return scanner.getTokenOffset();
}

/** Undoes `append`, wherever the value stands by now. */
export function cut(text: string, value: Node): string {
  const node = value.parent?.type === "property" ? value.parent : value;
  const siblings = node.parent?.children ?? [];
  const index = siblings.indexOf(node);
  const beforeComma = index < siblings.length - 1 ? node : siblings[index - 1];
  const comma = beforeComma && commaAfter(text, beforeComma);
  const withoutComma = (from: number, to: number): string =>
    comma !== undefined && comma >= from && comma < to
      ? text.slice(from, comma) + text.slice(comma + 1, to)
      : text.slice(from, to);
  const [before, after] = [withoutComma(0, node.offset), withoutComma(endOf(node), text.length)];
  // The line break before it may be what ends a comment, so it goes only if another follows.
  return (/^[ \t]*\r?\n/.test(after) ? before.trimEnd() : before) + after;
}

export function replace(text: string, node: Node, value: unknown): string {
  return text.slice(0, node.offset) + JSON.stringify(value) + text.slice(endOf(node));
}
