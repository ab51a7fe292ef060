export type Fields = Record<string, unknown>;

/** One thing that `connect` puts in a file. None holds a token or names an agent. */
export type Entry =
  | { kind: "server"; path: string[]; value: Fields }
  | { kind: "hook"; event: string; value: Fields }
  | { kind: "rule"; path: string[]; value: string }
  | { kind: "ignore"; value: string };

export interface Placement {
  file: string;
  entries: Entry[];
  /** What `connect` had to create around its entries, and so may take away once it is empty. */
  made: string[];
}

/** How entries go into one kind of file. Both directions leave every other byte as it is. */
export interface Format {
  add(text: string, entry: Entry, made: Set<string>): string;
  remove(text: string, entry: Entry, made: Set<string>): string;
}

export const HOOK_PROGRAM = "crewfloor-hook.js";
export const MCP_PROGRAM = "crewfloor-mcp.js";

/** An entry is known by the program that it runs, wherever Crewfloor was installed when it was written. */
export function isOurs(value: unknown): boolean {
  const { command, args } = (value ?? {}) as Fields;
  return [command, args].flat().some((word) => [HOOK_PROGRAM, MCP_PROGRAM].some((name) => `${word}`.includes(name)));
}

/** Fields that the user or the CLI added to an entry are no reason to write it again. */
export function hasFields(found: Fields, wanted: Fields): boolean {
  return Object.entries(wanted).every(([name, value]) => JSON.stringify(found[name]) === JSON.stringify(value));
}

/** The same for two entries that would take the same place in a file. */
export function placeOf(entry: Entry): string {
  if (entry.kind === "hook") return `hook ${entry.event}`;
  return JSON.stringify([entry.kind, entry.kind === "server" ? entry.path : entry.value]);
}

/** Why a file is left alone, in words that follow its name. */
export class Unusable extends Error {}

export function nameTaken(name: string | undefined): Unusable {
  return new Unusable(`already has an MCP server "${name}" that this command did not add. Remove that one first`);
}

export function lineEnding(text: string): string {
  return text.includes("\r\n") ? "\r\n" : "\n";
}
