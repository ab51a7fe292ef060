import { getNodeValue, type Node } from "jsonc-parser";
import { type Entry, type Format, hasFields, isOurs, lineEnding, nameTaken, placeOf, Unusable } from "./entries";
import { append, cut, nodeAt, parseJson, replace } from "./json-text";

type JsonEntry = Exclude<Entry, { kind: "ignore" }>;

/** The path of the object or the array that holds an entry. */
function homeOf(entry: JsonEntry): string[] {
  if (entry.kind === "hook") return ["hooks", entry.event];
  return entry.kind === "server" ? entry.path.slice(0, -1) : entry.path;
}

function find(root: Node | undefined, entry: JsonEntry): Node | undefined {
  if (entry.kind === "server") return nodeAt(root, entry.path);
  const items = nodeAt(root, homeOf(entry))?.children ?? [];
  if (entry.kind === "rule") return items.find(({ value }) => value === entry.value);
  return items.flatMap((group) => nodeAt(group, ["hooks"])?.children ?? []).find((one) => isOurs(getNodeValue(one)));
}

function insert(text: string, root: Node, entry: JsonEntry, made: Set<string>): string {
  const home = homeOf(entry);
  let container = root;
  let depth = 0;
  for (; depth < home.length; depth++) {
    const next = nodeAt(container, home.slice(depth, depth + 1));
    if (!next) break;
    const type = depth === home.length - 1 && entry.kind !== "server" ? "array" : "object";
    if (next.type !== type) {
      throw new Unusable(
        `must have an ${type} at "${home.slice(0, depth + 1).join(".")}". Correct it, and run this again`,
      );
    }
    container = next;
  }
  for (let end = depth + 1; end <= home.length; end++) made.add(JSON.stringify(home.slice(0, end)));

  const item = entry.kind === "hook" ? { hooks: [entry.value] } : entry.value;
  const [name, ...inner] = (entry.kind === "server" ? entry.path : home).slice(depth);
  if (name === undefined) return append(text, container, item);
  const nested = inner.reduceRight<unknown>(
    (value, key) => ({ [key]: value }),
    entry.kind === "server" ? item : [item],
  );
  return append(text, container, nested, name);
}

const ROOT = "[]";

function emptyRoot(text: string): string {
  return ["{", "}", ""].join(lineEnding(text));
}

function add(text: string, entry: JsonEntry, made: Set<string>): string {
  const root = parseJson(text);
  if (!root) {
    made.add(ROOT);
    return add(text + (/(^|\n)$/.test(text) ? "" : lineEnding(text)) + emptyRoot(text), entry, made);
  }
  const found = find(root, entry);
  if (!found) {
    // A rule looks the same whoever wrote it.
    if (entry.kind === "rule") made.add(placeOf(entry));
    return insert(text, root, entry, made);
  }
  if (entry.kind === "rule") return text;
  const value = getNodeValue(found);
  if (!isOurs(value)) throw nameTaken(found.parent?.children?.[0]?.value);
  return hasFields(value, entry.value) ? text : replace(text, found, { ...value, ...entry.value });
}

function remove(original: string, entry: JsonEntry, made: Set<string>): string {
  const found = find(parseJson(original), entry);
  if (!found || !(entry.kind === "rule" ? made.delete(placeOf(entry)) : isOurs(getNodeValue(found)))) return original;
  const group = entry.kind === "hook" && found.parent?.children?.length === 1 ? found.parent.parent?.parent : undefined;
  let text = cut(original, group ?? found);

  for (let path = homeOf(entry); made.has(JSON.stringify(path)); path = path.slice(0, -1)) {
    const node = nodeAt(parseJson(text), path);
    // A comment counts as content.
    if (!node || text.slice(node.offset + 1, node.offset + node.length - 1).trim()) break;
    if (path.length === 0) return text.slice(0, node.offset) + text.slice(node.offset + node.length).trimStart();
    text = cut(text, node);
  }
  return text;
}

export const jsonFormat: Format = { add, remove };
