import { existsSync } from "node:fs";
import { createClient } from "@/lib/client";
import { CrewfloorError, handleKey } from "@/lib/contract";
import type { ServerFlags } from "../find-server";
import { print, printable, printJson } from "../terminal";
import { chooseAgent } from "./choose-agent";
import type { Cli } from "./clis";
import {
  type Access,
  connectionAround,
  isConnected,
  otherConnections,
  prepareToCall,
  readRecord,
  saveRecord,
} from "./connections";
import { describeReport, notesOn, type Report } from "./describe-report";
import { OfficeTools } from "./office-tools";
import { changesToAdd, changesToRemove, placementsAfter } from "./plan-changes";
import { findProject } from "./project";
import { applyEdit, type Change, type Edit, planEdit } from "./settings/edit-file";
import { WANTED_SETTINGS } from "./wanted-settings";

interface ConnectFlags extends ServerFlags {
  takeOver?: boolean;
  remove?: boolean;
  json?: boolean;
}

export async function runConnect(cli: Cli, handle: string | undefined, flags: ConnectFlags): Promise<void> {
  const report = await (flags.remove ? disconnect(cli, handle) : setUp(cli, handle, flags));
  if (flags.json) printJson(report);
  else print(printable(describeReport(report)));
}

function applyAll(edits: Edit[]): Report["files"] {
  for (const edit of edits) applyEdit(edit);
  return edits.map(({ file, before, after }) => ({ path: file, changed: before !== after }));
}

async function setUp(cli: Cli, handle: string | undefined, flags: ConnectFlags): Promise<Report> {
  const project = findProject(process.cwd());
  const { root } = project;
  const [record, others] = [readRecord(cli, root), otherConnections(cli, root)];
  const own = isConnected(record) ? record.placements : [];
  const wanted = WANTED_SETTINGS[cli](project);
  const changes = changesToAdd(wanted, own, others);
  const placed = (change: Change): Edit & { entries: Change["add"] } => ({ ...planEdit(change), entries: change.add });
  // A file that cannot be edited stops the command before the office is changed.
  const placements = placementsAfter(own, changes.map(placed));

  const { agent, access, how } = await chooseAgent({ cli, project: root, handle, flags, record, others });
  // Saved first, so that after a failure below the token is not lost and `--remove` knows every file.
  saveRecord({ cli, project: root, agent, access, placements });
  // Read again, since an open CLI may have written to them meanwhile.
  const edits = changes.map(planEdit);
  const files = applyAll(edits);

  const tools = new OfficeTools();
  await tools.describe(access).finally(() => tools.close());
  const notes = notesOn(cli, wanted, edits);
  return { cli, project: root, connected: true, agent: { ...agent, office: access.office }, token: how, files, notes };
}

/** The desk shows as offline at once. A server that is away, or that refuses the token, does not stop a removal. */
async function sayGoodbye(access: Access): Promise<string | undefined> {
  const client = createClient({ url: prepareToCall(access), token: access.token, retry: false, timeoutMs: 5000 });
  const agent = await client
    .office(access.office)
    .heartbeat("me", { status: "offline" })
    .catch(() => undefined);
  return agent?.last_seen_at ?? undefined;
}

async function disconnect(cli: Cli, handle: string | undefined): Promise<Report> {
  const record = connectionAround(cli, process.cwd());
  const root = record?.project ?? findProject(process.cwd()).root;
  const report = { cli, project: root, connected: false, agent: null, token: null, files: [], notes: [] };
  if (!record) return report;
  const { agent, access, placements } = record;
  if (handle !== undefined && handleKey(handle.replace(/^@/, "")) !== handleKey(agent.handle)) {
    throw new CrewfloorError("conflict", `This project is connected as @${agent.handle}; leave the handle out.`);
  }
  // A worktree that was deleted while connected can never be disconnected, and would keep the hooks that it shared.
  const others = otherConnections(cli, root).filter(({ project }) => existsSync(project));
  const files = applyAll(changesToRemove(placements, others).map(planEdit));
  saveRecord({ cli, project: root, agent, lastSeenAt: await sayGoodbye(access) });
  return { ...report, agent: { ...agent, office: access.office }, files };
}
