import { type Agent, CrewfloorError, DEFAULT_SETTINGS, handleKey, type Sandbox } from "@/lib/contract";
import type { Problem } from "@/lib/yaml/yaml-document";
import type { Team } from "../team/read-team";
import { agentPath, problemAt } from "../team/team-rules";
import { agentsOf, type TeamAgent, type TeamSandbox } from "../team/team-schema";
import { scheduleObjections } from "./apply-schedules";
import { changedFields } from "./changed-fields";
import type { Records } from "./records";
import { type Survey, tokenWorks } from "./survey";

/** A wish to run some of a team file's sandboxes against a server. */
export interface Application {
  team: Team;
  chosen: TeamSandbox[];
  takeOver: boolean;
  serverUrl: string;
  records: Records;
}

/** The server's record of a sandbox: the one of that name, or else one that the file has renamed. */
export function recordOf(sandbox: TeamSandbox, team: Team, { sandboxes, members }: Survey): Sandbox | undefined {
  const primary = members.get(handleKey(sandbox.primary.handle));
  const dropped = ({ name }: Sandbox): boolean =>
    team.sandboxes.every((kept) => handleKey(kept.name) !== handleKey(name));
  const led = [...sandboxes.values()].find(({ primary_id }) => primary_id === primary?.id);
  return sandboxes.get(handleKey(sandbox.name)) ?? (led && dropped(led) ? led : undefined);
}

/** Where an agent is being run, in words, if it is. */
export async function runningAt(
  agent: Agent,
  { records, serverUrl }: Application,
  { office }: Survey,
): Promise<string | undefined> {
  const pid = await records.holder(agent.id);
  if (pid) return `is being run by process ${pid} of this machine`;
  const silentS = (Date.now() - Date.parse(agent.last_seen_at ?? "")) / 1000;
  const online = agent.status === "paused" ? silentS < office.settings.offline_after_s : agent.status !== "offline";
  // An agent has one token. If it is ours, then what the server last saw was our own runner, which has since died.
  const token = online && (await records.read(agent.id, "token"));
  return online && !(token && (await tokenWorks(serverUrl, office.slug, token))) ? "is online elsewhere" : undefined;
}

function ownership(ownerId: string | null, { takeOver }: Application, { me, members }: Survey): string | undefined {
  if (ownerId === me.id || (me.access === "admin" && takeOver)) return undefined;
  const owner = [...members.values()].find(({ id }) => id === ownerId)?.handle ?? "someone else";
  return `belongs to ${owner}. Choose another name${me.access === "admin" ? ", or add --take-over" : ""}.`;
}

async function agentObjection(
  agent: TeamAgent,
  sandbox: TeamSandbox,
  application: Application,
  found: Survey,
): Promise<string | undefined> {
  const existing = found.members.get(handleKey(agent.handle));
  if (!existing) return undefined;
  if (existing.kind !== "agent") return "is a person of this office. Choose another name.";
  const owned = ownership(existing.owner_id, application, found);
  if (owned) return owned;
  const place = application.takeOver ? undefined : await runningAt(existing, application, found);
  if (place) return `${place}. Stop that, or add --take-over.`;

  const record = recordOf(sandbox, application.team, found);
  if (!record && agent === sandbox.primary) {
    return "exists already, and a new sandbox needs a new primary. Remove it in Settings, or choose another name.";
  }
  const leads = existing.sandbox_id && !existing.is_sub_agent && existing.sandbox_id !== record?.id;
  return leads
    ? `leads the sandbox "${existing.sandbox}". Run once with another primary there, then move it.`
    : undefined;
}

async function settingsObjections(
  { team, chosen, records }: Application,
  found: Survey | undefined,
): Promise<Problem[]> {
  const problems: Problem[] = [];
  const { default_agent } = team.settings;
  const handles = [
    ...chosen.flatMap(agentsOf).map(({ handle }) => handleKey(handle)),
    ...(found?.members.keys() ?? []),
  ];
  const inFile = team.sandboxes.flatMap(agentsOf).map(({ handle }) => handleKey(handle));
  if (default_agent && ![...handles, ...inFile].includes(handleKey(default_agent))) {
    problems.push(problemAt(["settings", "default_agent"], `must be an agent's handle, such as ${inFile[0]}.`));
  }
  if (!found || found.me.access === "admin") return problems;
  for (const field of Object.keys(await settingsPatch(team, records, found))) {
    problems.push(problemAt(["settings", field], "differs from the office's, which only an admin changes. Remove it."));
  }
  if ("rules" in (await rulesPatch(team, records, found)))
    problems.push(problemAt(["rules"], "differ from the office's, which only an admin changes. Remove them."));
  return problems;
}

export async function settingsPatch(team: Team, records: Records, found: Survey): Promise<Team["settings"]> {
  const { office, me, members } = found;
  const before = me.access === "admin" ? await records.read(office.id, "fields") : [];
  const { default_agent, ...patch } = changedFields(team.settings, office.settings, before, DEFAULT_SETTINGS);
  const agent = default_agent ? members.get(handleKey(default_agent)) : undefined;
  // The default agent may be in a sandbox that has not been run yet.
  const settled = default_agent && (!agent || [agent.id, agent.handle].includes(office.settings.default_agent ?? ""));
  return settled || default_agent === undefined ? patch : { ...patch, default_agent };
}

export async function rulesPatch(
  { rules }: Team,
  records: Records,
  { office, me }: Survey,
): Promise<Pick<Team, "rules">> {
  const before = me.access === "admin" ? await records.read(office.id, "fields") : [];
  // A block in YAML ends with a line break, which is no difference.
  const wanted = rules === undefined ? {} : { rules: rules.trim() };
  return changedFields<Pick<Team, "rules">>(wanted, { rules: office.rules?.trim() }, before, { rules: "" });
}

/** Throws all that the server would refuse, before anything is written. `found` is absent for a new office. */
export async function raiseObjections(application: Application, found: Survey | undefined): Promise<void> {
  const { team, chosen } = application;
  if (found && found.me.access !== "member" && found.me.access !== "admin") {
    const who = `This token is that of ${found.me.handle}, ${found.me.access ? `a ${found.me.access}` : "an agent"}`;
    throw new CrewfloorError("forbidden", `${who}. Running a team takes the token of a member or an admin.`);
  }
  if (found?.office.status === "archived") {
    throw new CrewfloorError("conflict", `The office ${found.office.slug} is archived. Restore it, or name another.`);
  }
  const problems = [...(await settingsObjections(application, found)), ...scheduleObjections(team, found)];
  for (const sandbox of chosen) {
    if (!found) break;
    const s = sandbox.entry;
    const record = recordOf(sandbox, team, found);
    const owned = record && ownership(record.owner_id, application, found);
    if (owned) problems.push(problemAt(["sandboxes", s, "name"], `names ${record.name}, which ${owned}`));
    for (const [a, agent] of agentsOf(sandbox).entries()) {
      const objection = await agentObjection(agent, sandbox, application, found);
      if (objection)
        problems.push(problemAt([...agentPath(s, a), "handle"], `names ${agent.handle}, who ${objection}`));
      const commands = found.members.get(handleKey(agent.handle))?.can_command ?? false;
      if (found.me.access !== "admin" && (agent.can_command ?? commands) !== commands) {
        problems.push(problemAt([...agentPath(s, a), "can_command"], "is set only by an admin. Remove it."));
      }
    }
  }
  if (problems.length > 0) throw team.refuse(problems);
}
