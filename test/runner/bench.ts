import { mkdirSync } from "node:fs";
import { createServer } from "node:http";
import { onTestFinished } from "vitest";
import { createAdapter } from "@/lib/runner/adapters/create-adapter";
import { layoutFor } from "@/lib/runner/load-team";
import { agentPlace } from "@/lib/runner/sandbox/place-for";
import { runToEnd } from "@/lib/runner/sandbox/run-to-end";
import { readTeam } from "@/lib/runner/team/read-team";
import { agentsOf } from "@/lib/runner/team/team-schema";

export async function serveOnLoopback(handler) {
  const server = createServer(handler);
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  const host = `127.0.0.1:${server.address().port}`;
  return { host, url: `http://${host}` };
}

/** A server that records its visits. */
export async function listener(answer = "reached") {
  const visits = [];
  const address = await serveOnLoopback((request, response) => {
    visits.push(request.url);
    response.end(answer);
  });
  return { ...address, visits };
}

/** A team's sandboxes and adapters by themselves, for tests that need no office. */
export async function bench(user, sandboxes, serverUrl?) {
  const team = await readTeam(user.writeTeam({ sandboxes }), user.env);
  const layout = await layoutFor(team, user.dataDir, user.env);
  const around = { team, layout, env: user.env, serverUrl: serverUrl ?? (await listener("office")).url };
  const entries = team.sandboxes.flatMap((sandbox) => agentsOf(sandbox).map((agent) => ({ sandbox, agent })));
  const members = entries.map(({ sandbox, agent }) => {
    const [work, home] = [layout.work(sandbox), layout.home(agent)];
    for (const directory of [work, home, layout.stateOf(agent.handle)]) mkdirSync(directory, { recursive: true });
    const place = agentPlace(around, sandbox, agent, {});
    const adapter = () => {
      const made = createAdapter(around, { id: agent.handle, token: "token", office: "main", agent, sandbox });
      onTestFinished(() => made.close());
      return made;
    };
    const sh = (script, ...args) => runToEnd(place, ["/bin/sh", "-c", script, "sh", ...args]);
    return [agent.handle, { work, home, place, adapter, sh }];
  });
  return { ...Object.fromEntries(members), serverUrl: around.serverUrl };
}

export function shellAgent(handle, command = "true") {
  return { handle, adapter: "command", command };
}

/**
 * A real Node program as an agent, which prints what `body` returns. It is given `turn`, `task` (the text of the first
 * message that is no answer), `answers` (the text of each answer), `sh(command)`, `api(path, body)` and `fs`.
 */
export function scriptedAgent(handle, body, more = {}) {
  const program = `
    const fs = require("node:fs");
    const turn = JSON.parse(fs.readFileSync(0, "utf8"));
    const task = turn.messages.find((m) => m.message_type !== "response")?.content;
    const answers = turn.messages.filter((m) => m.message_type === "response").map((m) => m.content);
    const sh = (command) => require("node:child_process").execSync(command, { encoding: "utf8" }).trim();
    const { CREWFLOOR_URL, CREWFLOOR_OFFICE, CREWFLOOR_TOKEN } = process.env;
    const api = (path, body) => fetch(CREWFLOOR_URL + "/api/offices/" + CREWFLOOR_OFFICE + path, {
      method: body ? "POST" : "GET",
      body: JSON.stringify(body),
      headers: { authorization: "Bearer " + CREWFLOOR_TOKEN },
    }).then((response) => response.json());
    (async () => { ${body} })().then((output) => process.stdout.write(output ?? ""));`;
  return { handle, adapter: "command", input: "json", command: [process.execPath, "-e", program], ...more };
}

/** Runs its task as a shell command, and answers with what that printed. */
export function obedientAgent(handle) {
  return scriptedAgent(handle, "return sh(task)");
}
