import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { mcpSetup } from "./mcp-setup";

test("a shell passes the address and the token to each CLI as they are", () => {
  const [url, token] = ["http://[::1]:4100", "it's $HOME `id`"];
  // The shell has no PATH, and each CLI is a function that prints its arguments.
  const printed = mcpSetup({ url: `${url}/`, token }).map(({ cli, command }) =>
    execFileSync("/bin/sh", ["-c", `${cli}() { printf '%s\\n' "$@" "$CREWFLOOR_MCP_TOKEN"; }; ${command}`], {
      env: { PATH: "/nonexistent" },
      encoding: "utf8",
    }).split("\n"),
  );
  const [claude, codex, gemini] = printed;
  for (const words of printed) expect(words).toContain(`${url}/api/mcp`);
  for (const words of [claude, gemini]) expect(words).toContain(`Authorization: Bearer ${token}`);
  expect(codex).toContain(token);
});

test("docs/connecting.md shows the same lines", () => {
  const page = readFileSync("docs/connecting.md", "utf8");
  for (const { command } of mcpSetup({ url: "http://127.0.0.1:4100", token: "TOKEN" })) expect(page).toContain(command);
});
