import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { expect } from "vitest";
import { crewfloor } from "./team-run";

/** Runs `crewfloor connect` as `user`, in `cwd`, with the token of the office's lead unless `args` has another. */
export function connecting(server, office, user) {
  const env = { CREWFLOOR_URL: server.url, CREWFLOOR_TOKEN: server.adminToken, CREWFLOOR_OFFICE: office.slug };
  const attempt = (args, cwd = user.project) =>
    crewfloor({ ...user, project: cwd }, ["connect", ...args], { env }).finished;
  const connect = async (args, cwd?) => {
    const { code, stdout, stderr } = await attempt([...args, "--json"], cwd);
    expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
    return JSON.parse(stdout);
  };
  return { attempt, connect };
}

/** The ids of the processes in a user's folders whose arguments end as given. */
export function programsOf(user, ending: RegExp) {
  return readdirSync("/proc").filter((pid) => {
    try {
      const line = readFileSync(`/proc/${pid}/cmdline`, "utf8").split("\0").join(" ").trim();
      return ending.test(line) && readlinkSync(`/proc/${pid}/cwd`).startsWith(user.root);
    } catch {
      return false;
    }
  });
}

export const WAITER = /crewfloor-hook\.js claude wait$/;
export const ANY_OF_OURS = /crewfloor-(hook|mcp)\.js [\w ]+$/;
