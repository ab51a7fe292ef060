import type { Access } from "../connections";
import type { SessionNotes } from "./session-notes";
import { waitingMail } from "./waiting-mail";

export interface ToolUse {
  tool_name?: string;
  tool_response?: unknown;
  /** Set for a subagent's calls. */
  agent_id?: string;
}

const SLOW_MS = 2000;
const REST_MS = 60_000;

/** A stopped server refuses at once, but one behind a VPN that is down would hold up every tool's result for seconds. */
async function askUnlessSilent(access: Access, notes: SessionNotes): Promise<string[]> {
  const start = Date.now();
  if (notes.wasNotedSince("kept-waiting", start - REST_MS)) return [];
  try {
    const { waking, other } = await waitingMail(access, { wait_s: 0, known: [] });
    return [...waking, ...other];
  } catch (error) {
    if (Date.now() - start > SLOW_MS) notes.note("kept-waiting");
    throw error;
  }
}

/** After a tool call: whether there is mail of which the model has yet to hear. */
export async function hasNewMail(access: Access, notes: SessionNotes, use: ToolUse): Promise<boolean> {
  // A subagent would hear in place of the one that has the tools.
  if (use.agent_id) return false;
  const waiting = await askUnlessSilent(access, notes);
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
