import { basename } from "node:path";
import { createClient, type OfficeClient } from "@/lib/client";
import { allowsPlaintext } from "@/lib/connection/plaintext";
import { type Agent, CrewfloorError, Handle, handleKey, isCrewfloorError, MAX_HANDLE_CHARACTERS } from "@/lib/contract";
import { recordedAddress } from "@/lib/runtime/server-address";
import { connect } from "../client/connect";
import { findServer, type ServerFlags } from "../find-server";
import { findTeamFile } from "../find-team-file";
import { CLI_NAMES, type Cli } from "./clis";
import { type Connection, type Disconnected, isConnected, prepareToCall } from "./connections";

export interface Wish {
  cli: Cli;
  project: string;
  handle: string | undefined;
  flags: ServerFlags & { takeOver?: boolean };
  record: Connection | Disconnected | undefined;
  others: Connection[];
}

export interface Chosen extends Pick<Connection, "agent" | "access"> {
  /** Where its token came from. */
  how: "added" | "kept" | "given" | "replaced";
}

/** A hook that was waiting when the connection was removed takes this long to notice. */
const LAST_CALL_MS = 2000;

/** Undefined if the call is refused with one of `codes`. */
function unless<Value>(codes: string[], call: Promise<Value>): Promise<Value | undefined> {
  return call.catch((error) =>
    isCrewfloorError(error) && codes.includes(error.code) ? undefined : Promise.reject(error),
  );
}

function holderOf(url: string, office: string, token: string): Promise<Agent | undefined> {
  return unless(
    ["unauthenticated", "not_found"],
    createClient({ url, token, retry: false }).office(office).getAgent("me"),
  );
}

/** Not the CLI's name alone, which `init` gives to the team's agents and a second project would want too. */
function defaultHandle({ cli, project }: Wish): string {
  const words =
    `${cli} ${basename(project)}`
      .normalize("NFC")
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{Nd}]+/gu) ?? [];
  return [...(words.length > 1 ? words.join("-") : `my-${cli}`)].slice(0, MAX_HANDLE_CHARACTERS).join("");
}

function parseHandle(text: string): string {
  const { data, error } = Handle.safeParse(text);
  if (error) throw new CrewfloorError("invalid_request", `The handle "${text}" ${error.issues[0]?.message}.`);
  return data;
}

function refuse(handle: string, why: string): CrewfloorError {
  return new CrewfloorError("conflict", `@${handle} ${why}.`);
}

/** The runner would replace the token again at its next start, so `--take-over` cannot settle this. */
async function refuseIfInTeamFile(handle: string): Promise<void> {
  const file = findTeamFile();
  if (!file) return;
  const { readTeam } = await import("@/lib/runner/team/read-team");
  const { agentsOf } = await import("@/lib/runner/team/team-schema");
  const agents = (await readTeam(file, process.env)).sandboxes.flatMap(agentsOf);
  if (agents.some((agent) => handleKey(agent.handle) === handleKey(handle)))
    throw refuse(handle, `is in ${file}, so the runner starts it. Choose another handle`);
}

/** Who is known to use an agent, in words that follow its handle. */
async function userOf(agent: Agent, { others }: Wish, url: string): Promise<string | undefined> {
  for (const { cli, project, access } of others.filter((other) => other.agent.id === agent.id)) {
    if (await holderOf(url, access.office, access.token)) return `is ${CLI_NAMES[cli]} in ${project}`;
  }
  return agent.sandbox ? `works in the sandbox "${agent.sandbox}", where a runner may be starting it` : undefined;
}

function isUnusedSinceRemoval(agent: Agent, { record }: Wish): boolean {
  if (!record || isConnected(record) || record.agent.id !== agent.id || !record.lastSeenAt) return false;
  return Date.parse(agent.last_seen_at ?? "") <= Date.parse(record.lastSeenAt) + LAST_CALL_MS;
}

/** An agent has one token, so a new one cuts off whoever holds the old. Even an agent that was never seen may have a holder. */
async function replaceToken(agent: Agent, wish: Wish, url: string, office: OfficeClient): Promise<string> {
  if (!wish.flags.takeOver) {
    const user = await userOf(agent, wish, url);
    if (user || !isUnusedSinceRemoval(agent, wish)) {
      const remedy = "Choose another handle, or add --take-over, after which its present token stops working";
      throw refuse(agent.handle, `${user ?? "exists already, and its token may be in use"}. ${remedy}`);
    }
  }
  return (await office.rotateToken(agent.id)).token;
}

export async function chooseAgent(wish: Wish): Promise<Chosen> {
  const { flags, record } = wish;
  const named = wish.handle === undefined ? undefined : parseHandle(wish.handle);
  const present = isConnected(record) ? record : undefined;
  const isNamed = (agent: { handle: string }): boolean => !named || handleKey(named) === handleKey(agent.handle);

  // Run again with nothing said about the server, it means the one that it has, and needs no person's token.
  if (present && isNamed(present.agent) && !(flags.url || flags.token || flags.office || flags.dataDir)) {
    const { agent, access } = present;
    if (await holderOf(prepareToCall(access), access.office, access.token)) return { agent, access, how: "kept" };
  }

  const { url, slug, office } = await connect(flags);
  const server = await findServer(flags);
  const dataDir = (await unless(["forbidden"], recordedAddress(server.dataDir))) === url ? server.dataDir : undefined;
  const chosen = ({ id, handle }: Agent, token: string, how: Chosen["how"]): Chosen => ({
    agent: { id, handle },
    access: { url, dataDir, plaintext: allowsPlaintext(process.env) || undefined, office: slug, token },
    how,
  });

  const me = await office.getAgent("me");
  if (me.kind === "agent") {
    if (!isNamed(me))
      throw refuse(me.handle, `holds the token from ${server.tokenSource}. Give a person's, or no handle`);
    const user = await userOf(me, wish, url);
    if (user) throw refuse(me.handle, `${user}. Choose another agent, or add --take-over with a person's token`);
    await refuseIfInTeamFile(me.handle);
    return chosen(me, server.token, server.token === present?.access.token ? "kept" : "given");
  }

  const handle = named ?? record?.agent.handle ?? defaultHandle(wish);
  await refuseIfInTeamFile(handle);
  const existing = await unless(["unknown_agent", "not_found"], office.getAgent(handle));
  if (!existing || existing.removed_at) {
    const agent = await office.createAgent({ handle });
    return chosen(agent, agent.token, "added");
  }
  if (existing.kind !== "agent") throw refuse(handle, "is a person. Choose another handle");
  if (existing.id === present?.agent.id && (await holderOf(url, slug, present.access.token)))
    return chosen(existing, present.access.token, "kept");
  return chosen(existing, await replaceToken(existing, wish, url, office), "replaced");
}
