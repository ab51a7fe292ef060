import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, renameSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { type Cli, RUNNER_VARIABLE } from "./clis";
import type { Placement } from "./settings/entries";

export interface Access {
  url: string;
  /** Set for a server of this machine, which may come back on another port. */
  dataDir?: string | undefined;
  /** The user had allowed plain HTTP to another host. A CLI does not pass that variable on. */
  plaintext?: boolean | undefined;
  office: string;
  token: string;
}

/** One CLI in one project, as one agent. */
export interface Connection {
  cli: Cli;
  project: string;
  agent: { id: string; handle: string };
  access: Access;
  placements: Placement[];
}

/** What `--remove` leaves, so that the project can have its agent back. */
export interface Disconnected extends Pick<Connection, "cli" | "project" | "agent"> {
  /** By the server's clock. Absent unless the server confirmed that the project held the agent to the end. */
  lastSeenAt?: string | undefined;
}

/** In the user's home whatever the server's data directory is, since that may be inside a project. */
export function connectionsFolder(): string {
  return join(homedir(), ".crewfloor", "connections");
}

export function nameOf(...parts: string[]): string {
  return createHash("sha256").update(parts.join("\n")).digest("hex").slice(0, 32);
}

export function readJson<Value>(file: string): Value | undefined {
  try {
    return JSON.parse(readFileSync(file, "utf8"));
  } catch {
    return undefined;
  }
}

/** Private to the user, and never seen half written. */
export function savePrivately(name: string, value: unknown): void {
  const [file, text] = [join(connectionsFolder(), name), JSON.stringify(value)];
  if (JSON.stringify(readJson(file)) === text) return;
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  // A home directory may itself be a repository.
  writeFileSync(join(connectionsFolder(), ".gitignore"), "*\n");
  writeFileSync(`${file}.${process.pid}`, text, { mode: 0o600, flush: true });
  renameSync(`${file}.${process.pid}`, file);
}

export function saveRecord(record: Connection | Disconnected): void {
  savePrivately(`${nameOf(record.cli, record.project)}.json`, record);
}

export function readRecord(cli: Cli, project: string): Connection | Disconnected | undefined {
  return readJson(join(connectionsFolder(), `${nameOf(cli, project)}.json`));
}

export function isConnected(record: Connection | Disconnected | undefined): record is Connection {
  return record !== undefined && "access" in record;
}

export function otherConnections(cli: Cli, project: string): Connection[] {
  const folder = connectionsFolder();
  return (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => name.endsWith(".json"))
    .map((name) => readJson<Connection | Disconnected>(join(folder, name)))
    .filter(isConnected)
    .filter((other) => other.cli !== cli || other.project !== project);
}

/** A directory and those above it, up to the top of its working tree if it is in one. */
export function upToWorkingTree(directory: string): string[] {
  const isLast = existsSync(join(directory, ".git")) || dirname(directory) === directory;
  return isLast ? [directory] : [directory, ...upToWorkingTree(dirname(directory))];
}

export function connectionAround(cli: Cli, directory: string): Connection | undefined {
  return upToWorkingTree(realpathSync(directory))
    .map((project) => readRecord(cli, project))
    .find(isConnected);
}

/**
 * Who the CLI that started this program acts as. That follows from where it runs and not from its settings, so a clone,
 * a copy or another worktree that has the same settings is nobody. So is a runner's agent that works in the project itself.
 */
export function connectionOfCaller(cli: Cli): Connection | undefined {
  if (process.env[RUNNER_VARIABLE]) return undefined;
  // Claude Code runs a hook wherever its shell has moved to.
  return connectionAround(cli, (cli === "claude" && process.env.CLAUDE_PROJECT_DIR) || process.cwd());
}

/** The recorded address needs no checking here, since no token is sent before the server has proved itself. */
export function prepareToCall({ url, dataDir, plaintext }: Access): string {
  if (plaintext) process.env.CREWFLOOR_ALLOW_PLAINTEXT = "true";
  return (dataDir && readJson<{ url: string }>(join(dataDir, "server.json"))?.url) || url;
}
