import { mkdirSync } from "node:fs";
import { createServer } from "node:http";
import { onTestFinished } from "vitest";
import { createAdapter } from "@/lib/runner/adapters/create-adapter";
import { layoutFor } from "@/lib/runner/load-team";
import { agentPlace } from "@/lib/runner/sandbox/place-for";
import { runToEnd } from "@/lib/runner/sandbox/run-to-end";
import { readTeam } from "@/lib/runner/team/read-team";
import { agentsOf } from "@/lib/runner/team/team-schema";

/** A server on loopback that counts its visits. */
export async function listener(answer = "reached") {
  const visits = [];
  const server = createServer((request, response) => {
    visits.push(request.url);
    response.writeHead(request.url.startsWith("/api/") ? 404 : 200).end(answer);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  const { port } = server.address();
  return { host: `127.0.0.1:${port}`, url: `http://127.0.0.1:${port}`, visits };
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
