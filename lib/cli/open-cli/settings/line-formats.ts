import { isDeepStrictEqual } from "node:util";
import { parse, stringify, TomlError } from "smol-toml";
import { type Entry, type Fields, type Format, hasFields, isOurs, lineEnding, nameTaken, Unusable } from "./entries";

const MARK = '# Added by "crewfloor connect".';

/** After a blank line, or in a file whose last line has no ending, with none either. `cutBlocks` undoes both. */
function appendBlock(text: string, block: string): string {
  const eol = lineEnding(text);
  const lines = `${MARK}\n${block.trimEnd()}`.replaceAll("\n", eol);
  if (text === "") return lines + eol;
  return text + eol + lines + (text.endsWith("\n") ? eol : "");
}

/** `block` is a pattern for whole lines, without the ending of the last. */
function cutBlocks(text: string, block: string): string {
  const marked = `(?:${escaped(MARK)}\\r?\\n)?(?:${block})(?=\\r?\\n|$)`;
  return text.replace(new RegExp(`(?:^|(?<=\\n)\\r?\\n)${marked}(?:\\r?\\n)?|\\r?\\n${marked}`, "g"), "");
}

function escaped(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/** Git's `info/exclude`. A line without the mark above it is the user's. */
export const excludeFormat: Format = {
  add: (text, { value }) => (text.split(/\r?\n/).includes(`${value}`) ? text : appendBlock(text, `${value}`)),
  remove: (text, { value }) => cutBlocks(text, `${escaped(MARK)}\\r?\\n${escaped(`${value}`)}`),
};

type ServerEntry = Extract<Entry, { kind: "server" }>;

/** The MCP servers of a Codex configuration, and apart from them all the rest. */
export function parseToml(text: string): { servers: Record<string, Fields>; rest: Fields } {
  try {
    const { mcp_servers = {}, ...rest } = parse(text, { integersAsBigInt: "asNeeded" });
    return { servers: { ...(mcp_servers as Record<string, Fields>) }, rest };
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const cause = error.message.split("\n")[0]?.replace("Invalid TOML document: ", "");
    throw new Unusable(`is not valid TOML (line ${error.line}: ${cause}). Correct it, and run this again`);
  }
}

/** The edit is of lines, so that comments survive. Parsing it proves that nothing else has changed its meaning. */
function checked(before: string, after: string, name: string, present: boolean): string {
  const meaning = (text: string): unknown[] => {
    const { servers, rest } = parseToml(text);
    const { [name]: ours, ...others } = servers;
    return [ours !== undefined, others, rest];
  };
  const wanted = meaning(before).with(0, present);
  try {
    if (isDeepStrictEqual(meaning(after), wanted)) return after;
  } catch {
    // The file was valid, so the cause is the one below and not the parser's.
  }
  throw new Unusable("has its MCP servers in a form that cannot be edited. Give each an [mcp_servers.NAME] table");
}

function removeServer(text: string, { path }: ServerEntry): string {
  const name = String(path.at(-1));
  if (!isOurs(parseToml(text).servers[name])) return text;
  // Codex adds tables below a server's, as when a tool is approved for good, and cannot load them without it.
  const header = `\\[mcp_servers\\.${name}(?:\\.[^\\r\\n]*)?\\][^\\r\\n]*`;
  const field = "(?:\\r?\\n[ \\t]*(?:#[^\\r\\n]*)?)*\\r?\\n[ \\t]*[^\\s#[][^\\r\\n]*";
  return checked(text, cutBlocks(text, `${header}(?:${field})*`), name, false);
}

function addServer(text: string, entry: ServerEntry): string {
  const name = String(entry.path.at(-1));
  const found = parseToml(text).servers[name];
  if (found && !isOurs(found)) throw nameTaken(name);
  if (found && hasFields(found, entry.value)) return text;
  const table = stringify({ mcp_servers: { [name]: { ...found, ...entry.value } } });
  return checked(text, appendBlock(removeServer(text, entry), table), name, true);
}

export const tomlFormat: Format = { add: addServer, remove: removeServer };
