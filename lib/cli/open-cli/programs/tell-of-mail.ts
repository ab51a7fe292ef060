import type { Access } from "../connections";
import type { SessionNotes } from "./session-notes";
import { waitingMail } from "./waiting-mail";

export interface ToolUse {
  tool_name?: string;
  tool_response?: unknown;
  /** Set for a subagent's calls. */
  agent_id?: string;
}

/** After a tool call: whether there is mail of which the model has yet to hear. */
export async function hasNewMail(access: Access, notes: SessionNotes, use: ToolUse): Promise<boolean> {
  // A subagent would hear in place of the one that has the tools.
  if (use.agent_id) return false;
  const { waking, other } = await waitingMail(access, { wait_s: 0, known: [] });
  const waiting = [...waking, ...other];
  if (waiting.length === 0) return false;

  // Mail stays unread until it is answered or acknowledged, but what the office's tools have shown is no news.
  const shown = use.tool_name?.includes("crewfloor") ? JSON.stringify(use.tool_response ?? "") : "";
  let isNew = false;
  await notes.add(({ told, settled }) => {
    const [seen, known] = [waiting.filter((id) => shown.includes(id)), [...told, ...settled]];
    isNew = waiting.some((id) => !seen.includes(id) && !known.includes(id));
    return { told: waiting, settled: seen };
  });
  return isNew;
}
