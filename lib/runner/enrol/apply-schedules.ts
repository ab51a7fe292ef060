import type { OfficeClient } from "@/lib/client";
import { handleKey, isCrewfloorError, isUuid, poolIn, poolsOf, type Schedule } from "@/lib/contract";
import { DEFAULT_TIME_ZONE } from "@/lib/cron/cron";
import type { FieldPath, Problem } from "@/lib/yaml/yaml-document";
import type { Team } from "../team/read-team";
import { problemAt } from "../team/team-rules";
import type { TeamSchedule } from "../team/team-schedules";
import { agentsOf, type TeamSandbox } from "../team/team-schema";
import { changedFields } from "./changed-fields";
import type { Records } from "./records";
import type { Survey } from "./survey";

interface Applying {
  team: Team;
  chosen: TeamSandbox[];
  records: Records;
  calls: OfficeClient;
  /** The office before any of the file was applied, when a sandbox that it renames had its old name. */
  found: Survey;
}

function handlesIn(sandboxes: TeamSandbox[]): string[] {
  return sandboxes.flatMap(agentsOf).map(({ handle }) => handleKey(handle));
}

/** The members that a schedule names by a plain handle. Only the server can resolve any other address. */
function namedIn({ job, message }: TeamSchedule): { path: FieldPath; handle: string }[] {
  const addresses: [FieldPath, string | undefined][] = [
    [["job", "agent_id"], job?.agent_id],
    [["message", "to"], message?.to],
    [["message", "fallback_to"], message?.fallback_to],
  ];
  return addresses.flatMap(([path, address]) => {
    const handle = handleKey(address ?? "all");
    return /[:/]|^(all|me)$/.test(handle) || isUuid(handle) ? [] : [{ path, handle }];
  });
}

/** `found` is absent for a new office. */
export function scheduleObjections(team: Team, found: Survey | undefined): Problem[] {
  const inFile = handlesIn(team.sandboxes);
  const known = new Set([...inFile, "lead", ...(found?.members.keys() ?? [])]);
  return team.schedules.flatMap((schedule, s) =>
    namedIn(schedule)
      .filter(({ handle }) => !known.has(handle))
      .map(({ path, handle }) =>
        problemAt(["schedules", s, ...path], `names "${handle}", who is not here. Choose from: ${inFile.join(", ")}.`),
      ),
  );
}

/** A pool may get its agents later, so this is no refusal. But a misspelt one would show only after a lost night. */
function emptyPoolWarnings({ team, found }: Applying): string[] {
  const inFile = team.sandboxes.flatMap(agentsOf).map((agent) => ({ ...agent, kind: "agent" }));
  const staffed = new Set([...inFile, ...found.members.values()].flatMap(poolsOf));
  const choices = staffed.size > 0 ? ` There are: ${[...staffed].join(", ")}.` : "";
  return team.schedules.flatMap(({ name, job }) => {
    const pool = poolIn(job?.agent_id ?? "");
    if (!pool || staffed.has(pool)) return [];
    return `the schedule "${name}" gives its job to any:${pool}, and no agent has that capability or role.${choices}`;
  });
}

/** Those that this file made. Another file may serve the same office, and has other sandboxes. */
async function keptByFile({ team, calls, found }: Applying): Promise<Schedule[]> {
  const names = team.sandboxes.flatMap(({ name, primary }) => [
    name,
    found.members.get(handleKey(primary.handle))?.sandbox ?? name,
  ]);
  const ours = new Set(names.map(handleKey));
  const kept: Schedule[] = [];
  for await (const schedule of calls.listSchedules({ limit: 500 })) {
    if (schedule.team_sandboxes?.some((name) => ours.has(handleKey(name)))) kept.push(schedule);
  }
  return kept;
}

async function applySchedule(
  applying: Applying,
  schedule: TeamSchedule,
  existing: Schedule | undefined,
): Promise<void> {
  const { team, calls, records, found } = applying;
  const wanted = { time_zone: DEFAULT_TIME_ZONE, ...schedule, team_sandboxes: team.sandboxes.map(({ name }) => name) };
  if (existing) {
    const before = await records.read(existing.id, "fields");
    const patch = changedFields(wanted, existing, before, { ...wanted, enabled: true });
    // Any change but a pause puts the schedule in the caller's name.
    if (existing.author_id !== found.me.id) patch.name = wanted.name;
    if (Object.keys(patch).length > 0) await calls.updateSchedule(existing.id, patch);
  }
  const { id } = existing ?? (await calls.createSchedule(wanted));
  await records.write(id, "fields", Object.keys(schedule));
}

/** Makes the office's schedules agree with the file, once its agents are enrolled. Returns warnings. */
export async function applySchedules(applying: Applying): Promise<string[]> {
  const { team, chosen, calls } = applying;
  const kept = await keptByFile(applying);
  const warnings = emptyPoolWarnings(applying);
  for (const [s, schedule] of team.schedules.entries()) {
    const existing = kept.find(({ name }) => name === schedule.name);
    try {
      await applySchedule(applying, schedule, existing);
    } catch (error) {
      if (!isCrewfloorError(error) || error.code === "unavailable") throw error;
      // Another runner has just made it from the same file.
      if (error.code === "conflict" && error.details?.id) continue;
      const awaitsSandbox = error.code === "unknown_agent" && chosen.length < team.sandboxes.length;
      if (!awaitsSandbox) throw team.refuse([problemAt(["schedules", s], `was refused. ${error.message}`)]);
      warnings.push(`the schedule "${schedule.name}" is not applied until its agent's sandbox has been run.`);
    }
  }
  // Last, so that a refusal above has deleted nothing.
  for (const { id, name } of kept) if (!team.schedules.some((one) => one.name === name)) await calls.deleteSchedule(id);
  return warnings;
}
