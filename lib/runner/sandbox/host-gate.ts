import type { OfficeClient } from "@/lib/client";
import { CheckConnection, type ConnectionVerdict } from "@/lib/contract";
import { PROFILES } from "../adapters/profiles";
import type { TeamAgent, TeamSandbox } from "../team/team-schema";
import type { MayConnect } from "./proxy-messages";

/** Gives the judge of an agent's connections or, with no agent, of a sandbox's setup and checks. */
export type HostGate = (sandbox: TeamSandbox, agent?: TeamAgent) => MayConnect;

const TIMEOUT_MS = 10_000;

/** A scan of many hosts is refused here, before it becomes as many calls to the server. */
const MOST_AT_ONCE = 16;

const LOG_EVERY_MS = 60_000;

const OUTCOMES: Partial<Record<ConnectionVerdict["status"], string>> = {
  pending: "A person has been asked.",
  denied: "A person has denied it.",
  too_many: "Nobody is asked until the hosts that wait in Needs you are decided.",
  not_asked: 'For a setup or a check, list it under "network".',
};

/** Asks the server about each connection. `office` acts as the sandbox's owner, and is absent until there is an office. */
export function hostGate(office: () => OfficeClient | undefined, log: (line: string) => void): HostGate {
  return (sandbox, agent) => {
    const unneeded = agent && PROFILES[agent.adapter].unneededHosts;
    const logged = new Map<string, number>();
    let underWay = 0;

    function logRefusal(host: string, why: string, key: string): void {
      for (const [old, at] of logged) if (Date.now() - at > LOG_EVERY_MS) logged.delete(old);
      if (logged.has(key)) return;
      logged.set(key, Date.now());
      log(`${agent?.handle ?? sandbox.name} was refused a connection to ${host}. ${why}`);
    }

    return async (host, isNew) => {
      const ask = isNew && !unneeded?.includes(host);
      const question = CheckConnection.safeParse({ host, agent: agent?.handle, ask }).data;
      const calls = office();
      if (!question || !calls) return false;
      if (underWay >= MOST_AT_ONCE) return null;
      underWay++;
      try {
        const signal = AbortSignal.timeout(TIMEOUT_MS);
        const { status, approval_id } = await calls.checkConnection(sandbox.name, question, { signal });
        const why = OUTCOMES[status];
        if (why && ask) logRefusal(host, why, `${status} ${approval_id}`);
        return status === "allowed";
      } catch (error) {
        if (ask) logRefusal(host, `The server could not be asked. ${(error as Error).message}`, "error");
        return null;
      } finally {
        underWay--;
      }
    };
  };
}
