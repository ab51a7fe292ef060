import { setMaxListeners } from "node:events";
import { createClient, type OfficeClient } from "@/lib/client";
import { openGateway } from "@/lib/connection/gateway";
import { Slug } from "@/lib/contract";
import { createAdapter, type Enrolled } from "./adapters/create-adapter";
import { isVendor } from "./adapters/install-adapter";
import { Outbox } from "./attachments/outbox";
import { ReceivedFiles } from "./attachments/received-files";
import { applySchedules } from "./enrol/apply-schedules";
import { applyTeam, leftOut } from "./enrol/apply-team";
import { type Application, raiseObjections } from "./enrol/objections";
import { Records } from "./enrol/records";
import { findOffice, survey } from "./enrol/survey";
import { openGate } from "./landing/serve-runs";
import type { LoadedTeam } from "./load-team";
import { hostGate } from "./sandbox/host-gate";
import type { Surroundings } from "./sandbox/place-for";
import { SpareProxies } from "./sandbox/spare-proxies";
import { addSecrets } from "./secrets/given-secrets";
import { hidingAdapter } from "./secrets/hiding-adapter";
import { hidingFetch } from "./secrets/hiding-fetch";
import { findCredentials } from "./setup/find-credentials";
import { agentsOf, type TeamAgent, type TeamSandbox } from "./team/team-schema";
import { runAgent } from "./turns/agent-loop";
import { saveDroppedCopies } from "./workdir/dropped-copies";
import { openWorkspace } from "./workdir/open-workspace";
import type { Workspace } from "./workdir/workspace";

export interface StartOptions {
  url: string;
  /** A member's or an admin's. It applies the file and reports checks and landings, and reaches no agent. */
  token: string;
  /** Wins over the file's. */
  office?: string | undefined;
  /** Used if the file names none. */
  defaultOffice?: string | undefined;
  takeOver?: boolean | undefined;
  /** Stops the team, at any stage. */
  signal: AbortSignal;
  log(line: string): void;
}

export interface RunningTeam {
  office: string;
  handles: string[];
  /** Settles when every agent has stopped, its turn is handed back and its processes are gone. */
  finished: Promise<void>;
}

/** How long a stopping runner waits for a server to take its turns back. */
const HAND_BACK_MS = 10_000;

const UNSANDBOXED = "runs with no sandbox: its agents can read all that you can, the admin token included.";

function someTimeAfter(signal: AbortSignal): AbortSignal {
  const later = new AbortController();
  const begin = (): void => void setTimeout(() => later.abort(), HAND_BACK_MS).unref();
  if (signal.aborted) begin();
  else signal.addEventListener("abort", begin, { once: true });
  return later.signal;
}

function warnAbout({ layout, env }: Surroundings, sandbox: TeamSandbox, log: StartOptions["log"]): void {
  if (sandbox.isolation === "permissive") log(`warning: ${sandbox.name} ${UNSANDBOXED}`);
  const unset = sandbox.env.filter((name) => !name.includes("=") && env[name] === undefined);
  if (unset.length > 0) log(`warning: ${sandbox.name} asks for ${unset.join(", ")}, which this environment lacks.`);
  for (const agent of agentsOf(sandbox).filter(({ adapter }) => isVendor(adapter))) {
    const { found, detail } = findCredentials(sandbox, agent, layout, env);
    if (!found) log(`warning: ${agent.handle} seems to have no sign-in. ${detail}`);
  }
}

/** Applies the file and starts its agents. All that can fail for a reason known beforehand fails before the first write. */
export async function startTeam(
  { team, chosen, layout, env }: LoadedTeam,
  options: StartOptions,
): Promise<RunningTeam> {
  const { signal: stopping, log } = options;
  const client = createClient({ url: options.url, token: options.token, retry: { attempts: 4 } });
  const serverUrl = client.url;
  const reporter = createClient({ url: serverUrl, token: options.token, retry: false, fetch: hidingFetch(serverUrl) });
  let asPerson: OfficeClient | undefined;
  const spares = new SpareProxies();
  const around: Surroundings = {
    team,
    layout,
    serverUrl: await openGateway(serverUrl),
    env,
    hostGate: hostGate(() => asPerson, log),
    spares,
  };
  const records = new Records(layout);
  const application: Application = { team, chosen, takeOver: options.takeOver ?? false, serverUrl, records };

  const name = options.office ?? team.office ?? options.defaultOffice;
  const existing = await findOffice(client, team, name);
  // A setup runs before the file is applied, and may need a host that was allowed on an earlier run.
  if (existing) asPerson = reporter.office(existing);
  await raiseObjections(application, existing ? await survey(client, existing) : undefined);
  const stopped = someTimeAfter(stopping);
  setMaxListeners(0, stopping, stopped);
  const logOf = (agent: TeamAgent) => (line: string) => log(`${agent.handle} ${line}`);
  const workspaces = new Map<TeamAgent, Workspace>();
  for (const sandbox of chosen) {
    if (sandbox.number === 1) await saveDroppedCopies(around, sandbox, { signal: stopping, stopped, log });
    if (sandbox === chosen.find(({ entry }) => entry === sandbox.entry)) warnAbout(around, sandbox, log);
    for (const agent of agentsOf(sandbox)) {
      workspaces.set(
        agent,
        await openWorkspace(around, sandbox, agent, { signal: stopping, stopped, log: logOf(agent) }),
      );
    }
  }
  stopping.throwIfAborted();

  const office =
    existing ?? (await client.createOffice({ name: name ?? "main", slug: Slug.safeParse(name).data })).slug;
  // Again, because a setup may have taken minutes.
  const found = await survey(client, office);
  await raiseObjections(application, found);
  const enrolled = await applyTeam(client, application, found);
  const unapplied = await applySchedules({ ...application, calls: client.office(office), found });
  for (const warning of unapplied) log(`warning: ${warning}`);
  for (const handle of leftOut(application, found)) {
    log(`warning: ${handle} is no longer in the team file, so its mail will wait. Remove it in Settings.`);
  }

  addSecrets([options.token]);
  asPerson = reporter.office(office);
  const gates = new Map<TeamSandbox, Awaited<ReturnType<typeof openGate>>>();
  for (const sandbox of chosen) {
    const { repo, name } = sandbox;
    const given = { around, office: asPerson, log: (line: string) => log(`${name} ${line}`), stopping, stopped };
    if (repo) gates.set(sandbox, await openGate({ ...given, sandbox: { ...sandbox, repo } }));
  }

  const run = async (member: Enrolled): Promise<void> => {
    const { id, token, agent } = member;
    addSecrets([token]);
    const asAgent = createClient({ url: serverUrl, token, retry: false, fetch: hidingFetch(serverUrl) }).office(office);
    await runAgent({
      office: asAgent,
      received: new ReceivedFiles(layout.received(agent), asAgent),
      outbox: new Outbox(layout.outbox(agent), layout.takenOutboxes(agent), asAgent),
      adapter: hidingAdapter(createAdapter(around, member)),
      workspace: workspaces.get(agent) as Workspace,
      log: logOf(agent),
      stopping,
      stopped,
    });
    await records.release(id, token);
  };
  for (const { id } of enrolled) await records.hold(id);
  const runSandbox = async (sandbox: TeamSandbox): Promise<void> => {
    const agents = Promise.all(enrolled.filter((member) => member.sandbox === sandbox).map(run));
    await Promise.all([agents, gates.get(sandbox)?.(agents)]);
  };
  const finished = Promise.all(chosen.map(runSandbox)).then(() => spares.close());
  return { office, handles: enrolled.map(({ agent }) => agent.handle), finished };
}
