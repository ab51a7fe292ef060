import type { OfficeClient } from "@/lib/client";
import type { EventType, OfficeEvent } from "@/lib/contract";

/** Follows "It". */
const ENDINGS: Partial<Record<EventType, string>> = {
  approval_allowed: "was allowed",
  approval_denied: "was denied",
  approval_cancelled: "was withdrawn",
  handoff_accepted: "was accepted",
  handoff_rejected: "was rejected",
  handoff_cancelled: "was withdrawn",
  request_answered: "was answered",
  request_cancelled: "was stopped",
  request_timed_out: "ran out of time",
  delivery_retried: "was retried",
  delivery_discarded: "was discarded",
  chain_resumed: "was resumed",
  chain_stopped: "was stopped",
  budget_resumed: "was resumed",
  office_budget_resumed: "was resumed",
  job_budget_resumed: "was resumed",
  collaboration_ended: "was ended",
};

/** The log is read until a page is full, so a small page ends near the item and not at the start of the history. */
const PAGE = 3;
const MOST_READ = 30;

export interface Ending {
  words: string;
  actorId: string | null;
  at: string;
}

function subjectOf({ data }: OfficeEvent): unknown {
  const { id, message_id, root_id } = data as Record<string, unknown>;
  return id ?? message_id ?? root_id;
}

/** What ended the latest item of this subject, if the log says. */
export async function howItEnded(api: OfficeClient, id: string): Promise<Ending | null> {
  let read = 0;
  for await (const event of api.listEvents({ q: id, order: "desc", limit: PAGE })) {
    const own = subjectOf(event) === id;
    const words = own && ENDINGS[event.type];
    if (words) return { words, actorId: event.actor_id, at: event.created_at };
    if ((own && event.type === "attention_opened") || ++read === MOST_READ) break;
  }
  return null;
}
