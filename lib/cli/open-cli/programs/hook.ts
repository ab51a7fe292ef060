// The hook of a connected CLI: `CLI tell` after a tool call, and `claude wait` in the background.
import { writeSync } from "node:fs";
import { json } from "node:stream/consumers";
import type { Cli } from "../clis";
import { connectionOfCaller } from "../connections";
import { SessionNotes } from "./session-notes";
import { hasNewMail, type ToolUse } from "./tell-of-mail";
import { waitForMail } from "./wait-for-mail";
import { MAIL_WAITS } from "./waiting-mail";

interface HookInput extends ToolUse {
  session_id: string;
  hook_event_name: string;
  source?: string;
}

/** The exit code with which a background hook wakes Claude Code. */
const WAKE = 2;

async function run(cli: Cli, job: string | undefined): Promise<number> {
  const input = (await json(process.stdin)) as HookInput;
  const connection = connectionOfCaller(cli);
  if (!connection) return 0;
  // `/clear` and `/resume` give Claude Code another session id, but its window and its waiter go on.
  const cliPid = Number(process.env.CLAUDE_PID) || process.ppid;
  const notes = new SessionNotes(cli, cli === "claude" ? cliPid : input.session_id);

  if (job === "wait") {
    const isStarting = input.source === "startup" || input.source === "resume";
    if (!(await waitForMail(notes, cliPid, isStarting))) return 0;
    writeSync(2, MAIL_WAITS);
    return WAKE;
  }
  if (await hasNewMail(connection.access, notes, input)) {
    const hookSpecificOutput = { hookEventName: input.hook_event_name, additionalContext: MAIL_WAITS };
    writeSync(1, JSON.stringify({ hookSpecificOutput }));
  }
  return 0;
}

// A CLI shows whatever a failing hook prints, after every tool call. So a server that is away is no failure.
run(process.argv[2] as Cli, process.argv[3]).then(process.exit, (error) => {
  if (process.env.CREWFLOOR_DEBUG) console.error(error);
  process.exit(0);
});
