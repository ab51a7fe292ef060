import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished } from "vitest";
import { loadTeam } from "@/lib/runner/load-team";
import { startTeam } from "@/lib/runner/start-team";
import { eventually, scratchUser } from "./scratch";

const CREWFLOOR = fileURLToPath(new URL("../../bin/crewfloor.mjs", import.meta.url));

/** Runs a team file in this process, until the test ends. */
export async function runTeam(server, user, team, options = {}) {
  const file = user.writeTeam(team);
  const loaded = await loadTeam({ file, dataDir: user.dataDir, env: user.env, sandboxes: options.sandboxes });
  const stopping = new AbortController();
  const log = [];
  const running = await startTeam(loaded, {
    url: server.url,
    token: server.adminToken,
    signal: stopping.signal,
    log: (line) => log.push(line),
    ...options,
  });
  const stop = () => {
    stopping.abort();
    return running.finished;
  };
  onTestFinished(async ({ task }) => {
    await stop();
    if (task.result?.state === "fail") console.error(log.join("\n"));
  });
  const work = (name) => loaded.layout.work(loaded.team.sandboxes.find((sandbox) => sandbox.name === name));
  return { ...running, log, stop, work, home: (handle) => loaded.layout.home({ handle }) };
}

/** A new office, with these sandboxes running in it. */
export async function officeWith(server, sandboxes, { user = scratchUser(), settings = {} } = {}) {
  const office = await server.office({ settings: { retry_base_s: 0, ...settings } });
  const team = { office: office.slug, sandboxes };
  const running = await runTeam(server, user, team);
  const { lead } = office;
  return {
    ...running,
    office,
    lead,
    user,
    restart: async () => running.stop().then(() => runTeam(server, user, team)),
    ...viewOf(lead),
  };
}

/** What a person does and sees in an office. */
export function viewOf(lead) {
  const send = (to, content, more = {}) => lead.sendMessage({ to, content, message_type: "request", ...more });
  const response = async ({ id }) => {
    const answer = await lead.awaitResponse(id);
    expect(answer.outcome).toBe("responded");
    return answer.response;
  };
  return {
    send,
    response,
    ask: async (...request) => (await response(await send(...request))).content,
    turns: async (agent) => (await lead.listTurns({ agent, order: "asc" })).data,
    untilStatus: (agent, status) => eventually(async () => expect((await lead.getAgent(agent)).status).toBe(status)),
  };
}

/** Starts the built command line as `user`, in a process group of its own, as a terminal does. */
export function crewfloor(user, args, { env = {}, input = "", within = [] } = {}) {
  const [program, ...rest] = [...within, process.execPath, CREWFLOOR, ...args];
  const child = spawn(program, rest, { cwd: user.project, env: { ...user.env, ...env }, detached: true });
  const written = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      written[stream] += text;
    });
  }
  child.stdin.on("error", () => {}).end(input);
  const finished = once(child, "close").then(([code]) => ({ code, ...written }));
  onTestFinished(async () => {
    child.kill("SIGKILL");
    await finished;
  });
  const printed = (text) => eventually(() => expect(written.stdout + written.stderr).toContain(text));
  return { child, finished, printed, ctrlC: () => process.kill(-child.pid, "SIGINT") };
}
