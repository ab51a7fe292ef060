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

export interface Outcome {
  /** What the item was. */
  title?: string | undefined;
  ending?: { words: string; actorId: string | null; at: string };
}

function subjectOf({ data }: OfficeEvent): unknown {
  const { id, message_id, root_id } = data as Record<string, unknown>;
  return id ?? message_id ?? root_id;
}

/** The item's own title. One that came and went before it was announced has only that of its subject. */
function titleOf({ data }: OfficeEvent): string | undefined {
  const { title, job_title, content } = data as Record<string, string | undefined>;
  return title ?? job_title ?? content;
}

/** What the latest item of this subject was and what ended it, as far as the log says. */
export async function howItEnded(api: OfficeClient, id: string): Promise<Outcome> {
  const outcome: Outcome = {};
  let read = 0;
  for await (const event of api.listEvents({ q: id, order: "desc", limit: PAGE })) {
    if (subjectOf(event) === id) {
      const words = ENDINGS[event.type];
      if (words) outcome.ending ??= { words, actorId: event.actor_id, at: event.created_at };
      outcome.title ??= titleOf(event);
      if (event.type === "attention_opened" || (outcome.title && outcome.ending)) break;
    }
    if (++read === MOST_READ) break;
  }
  return outcome;
}
