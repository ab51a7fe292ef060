import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { adapterProgram } from "@/lib/runner/adapters/install-adapter";
import { useTestServer } from "@/test/harness";
import { bench } from "./bench";
import { cliAgent, forCodex, startMockModel } from "./mock-model";
import { ADAPTERS_DIR, MAIN_VENDORS } from "./pinned-clis";
import { scratchUser } from "./scratch";
import { crewfloor, officeWith } from "./team-run";

const server = useTestServer();

/** Each vendor's own command, as a user who had installed it would have it. */
const COMMANDS = {
  claude: `${adapterProgram(ADAPTERS_DIR, "claude")} --cli`,
  codex: adapterProgram(ADAPTERS_DIR, "codex", "codex"),
  gemini: adapterProgram(ADAPTERS_DIR, "gemini"),
};

/** Makes the CLI connect to the servers that it has been given. Codex does so only for a conversation. */
const CONNECT = {
  claude: "claude mcp list",
  codex: `codex exec --skip-git-repo-check -m mock-model -c model_provider=mock -c "model_providers.mock={name='Mock',base_url='$OPENAI_BASE_URL'}" -c mcp_servers.crewfloor.required=true Hello </dev/null`,
  gemini: "gemini mcp list",
};

const SEND = { claude: "mcp__crewfloor__send_message", codex: "send_message", gemini: "mcp_crewfloor_send_message" };

describe.each(MAIN_VENDORS)("the real %s", (vendor) => {
  it("accepts the MCP set-up that agent add prints, and connects as that agent", async () => {
    const model = await startMockModel(() => "Connected.");
    const user = scratchUser(model.env);
    const office = await server.office();
    const connection = ["--url", server.url, "--token", server.adminToken, "--office", office.slug];
    const { stdout } = await crewfloor(user, ["agent", "add", "guest", ...connection]).finished;
    const line = stdout.split("\n").find((printed) => printed.includes(`${vendor} mcp add`));
    const sandbox = (await bench(user, [{ name: "box", primary: cliAgent(vendor) }], server.url))[vendor];
    writeFileSync(join(sandbox.home, vendor), `#!/bin/sh\nexec ${COMMANDS[vendor]} "$@"\n`, { mode: 0o755 });

    const exit = await sandbox.sh(`exec 2>&1; PATH="$HOME:$PATH"; ${line} && ${CONNECT[vendor]}`);

    expect(exit).toMatchObject({ code: 0, stdout: expect.stringContaining("Connected") });
    expect((await office.lead.getAgent("guest")).last_seen_at).not.toBeNull();
  });

  it("sends a message with the office's tools when the runner starts it", async () => {
    const input = { to: "peer", content: "By a tool." };
    const model = await startMockModel(({ results, call }) => (results.length ? "Sent." : call(SEND[vendor], input)));
    const user = scratchUser({ ...model.env, OPENAI_BASE_URL: `${await forCodex(model.url, "mcp__crewfloor")}/v1` });
    const { office, lead, ask } = await officeWith(server, [{ name: "box", primary: cliAgent(vendor) }], { user });
    await office.agent("peer");

    await ask(vendor, "Tell peer.");

    expect((await lead.listMessages({ to: "peer" })).data).toMatchObject([
      { from_handle: vendor, content: "By a tool." },
    ]);
  });
});
