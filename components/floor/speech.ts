import { create } from "zustand";
import type { Priority, StreamFrame } from "@/lib/contract";
import { excerpt } from "@/lib/dashboard/format";

export interface Speech {
  /** The message's. */
  id: string;
  handle: string;
  text: string;
  priority: Priority;
  /** The member or the room spoken to; null for everyone. */
  toId: string | null;
  inRoom: boolean;
  until: number;
}

const SHOWN_CHARACTERS = 120;

function readingMs(text: string): number {
  return 6000 + 60 * text.length;
}

/** The latest thing that each member said in these frames, by the member's id. Low priority is for the log only. */
function speechIn(frames: readonly StreamFrame[], now: number): Record<string, Speech> {
  const latest = new Map<string, Omit<Speech, "until">>();
  for (const { type, data } of frames) {
    if (type === "collaboration_message") {
      const { id, handle, content: text, session_id: toId } = data;
      latest.set(data.agent_id, { id, handle, text, priority: "normal", toId, inRoom: true });
    } else if ((type === "agent_message" || type === "agent_broadcast") && data.priority !== "low") {
      // A bubble over a person's seat would put a peer's words in their mouth.
      if (data.context?.from_peer) continue;
      const { id, from_handle: handle, content: text, priority, to_agent_id: toId } = data;
      latest.set(data.from_agent_id, { id, handle, text, priority, toId, inRoom: false });
    }
  }
  return Object.fromEntries(
    Array.from(latest, ([speaker, speech]) => {
      const text = excerpt(speech.text, SHOWN_CHARACTERS) || "…";
      return [speaker, { ...speech, text, until: now + readingMs(text) }];
    }),
  );
}

/** What is being said on the floor, by the speaker's id. */
export const useSpeech = create<Record<string, Speech>>(() => ({}));

export function hear(frames: readonly StreamFrame[]): void {
  const said = speechIn(frames, Date.now());
  if (Object.keys(said).length === 0) return;
  useSpeech.setState(said);
  for (const [speaker, { id, until }] of Object.entries(said)) {
    setTimeout(() => {
      const { [speaker]: current, ...others } = useSpeech.getState();
      if (current?.id === id) useSpeech.setState(others, true);
    }, until - Date.now());
  }
}
