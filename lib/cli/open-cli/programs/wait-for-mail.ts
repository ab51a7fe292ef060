import { setTimeout as sleep } from "node:timers/promises";
import { connectionOfCaller } from "../connections";
import type { SessionNotes } from "./session-notes";
import { waitingMail } from "./waiting-mail";

const WAIT_S = 50;
const CHECK_MS = 500;
/** As long as Claude Code gives an MCP server to start. */
const START_MS = 30_000;
const LONGEST_RETRY_MS = 10_000;

/** With `claude -p` the hook does not run in the background, so waiting would hang the command. */
function isInteractive(): boolean {
  return process.env.CLAUDE_CODE_ENTRYPOINT === "cli" && process.env.CLAUDE_CODE_SESSION_ATTENDED !== "0";
}

/** A CLI that is killed stops no hook, but its children get another parent. */
function isWanted(cliPid: number): boolean {
  try {
    return process.ppid === cliPid && connectionOfCaller("claude") !== undefined;
  } catch {
    return false;
  }
}

/** Claude Code runs its first hook before its MCP servers have started, and a model woken then could not read its mail. */
async function untilToolsGiven(notes: SessionNotes): Promise<void> {
  const now = Date.now();
  while (!notes.wasNotedSince("tools-given", now - START_MS) && Date.now() < now + START_MS) await sleep(100);
  // It has yet to take them in.
  await sleep(1000);
}

/** Resolves to true when Claude Code should wake. It outlasts a server that is away. */
export async function waitForMail(notes: SessionNotes, cliPid: number, isStarting: boolean): Promise<boolean> {
  if (!isInteractive() || !(await notes.becomeWaiter())) return false;
  setInterval(() => isWanted(cliPid) || process.exit(0), CHECK_MS);
  if (isStarting) {
    // An earlier process may have had the same id.
    notes.forget();
    await untilToolsGiven(notes);
  }

  for (let failures = 0; ; ) {
    const connection = connectionOfCaller("claude");
    if (!connection) return false;
    try {
      const { waking } = await waitingMail(connection.access, { wait_s: WAIT_S, known: notes.read().settled });
      let isNew = false;
      await notes.add(({ settled }) => {
        isNew = waking.some((id) => !settled.includes(id));
        return { settled: waking };
      });
      if (isNew) return true;
      failures = 0;
    } catch {
      failures += 1;
    }
    // A server that is stopping ends every wait at once.
    await sleep(Math.min(100 * 2 ** failures, LONGEST_RETRY_MS));
  }
}
