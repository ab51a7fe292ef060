import type { OfficeClient } from "@/lib/client";
import type { AttentionKind, EventType, OfficeEvent } from "@/lib/contract";

/** The words follow "It". Items of several kinds can have one id, as a loop has that of its first request. */
const ENDINGS: Partial<Record<EventType, [words: string, kinds: AttentionKind[]]>> = {
  approval_allowed: ["was allowed", ["approval"]],
  approval_denied: ["was denied", ["approval"]],
  approval_cancelled: ["was withdrawn", ["approval"]],
  handoff_accepted: ["was accepted", ["handoff"]],
  handoff_rejected: ["was rejected", ["handoff"]],
  handoff_cancelled: ["was withdrawn", ["handoff"]],
  request_answered: ["was answered", ["question", "overdue", "urgent"]],
  request_cancelled: ["was stopped", ["question", "overdue", "urgent"]],
  request_timed_out: ["ran out of time", ["question", "overdue"]],
  delivery_retried: ["was retried", ["dead_letter"]],
  delivery_discarded: ["was discarded", ["dead_letter"]],
  chain_resumed: ["was resumed", ["loop"]],
  chain_stopped: ["was stopped", ["loop"]],
  budget_resumed: ["was resumed", ["budget"]],
  office_budget_resumed: ["was resumed", ["budget"]],
  job_budget_resumed: ["was resumed", ["budget"]],
  collaboration_ended: ["was ended", ["vote"]],
};

/** The log is read until a page is full, so a small page ends near the item and not at the start of the history. */
const PAGE = 3;
const MOST_READ = 30;

export interface Outcome {
  /** What the item was. */
  title?: string | undefined;
  ending?: { words: string; actorId: string | null; at: string } | undefined;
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

/** From a subject's events, newest first. */
function outcomeOf(events: OfficeEvent[]): Outcome {
  const [item] = events.flatMap(({ type, data }) =>
    type === "attention_opened" || type === "attention_closed" ? [data] : [],
  );
  const [ending] = events.flatMap(({ type, actor_id, created_at }) => {
    const [words, kinds] = ENDINGS[type] ?? [];
    return words && (!item || kinds?.includes(item.kind)) ? [{ words, actorId: actor_id, at: created_at }] : [];
  });
  return { title: item?.title ?? events.map(titleOf).find(Boolean), ending };
}

/** What the latest item of this subject was and what ended it, as far as the log says. */
export async function howItEnded(api: OfficeClient, id: string): Promise<Outcome> {
  const events: OfficeEvent[] = [];
  let read = 0;
  for await (const event of api.listEvents({ q: id, order: "desc", limit: PAGE })) {
    if (subjectOf(event) === id) {
      events.push(event);
      const { title, ending } = outcomeOf(events);
      if (event.type === "attention_opened" || (title && ending)) break;
    }
    if (++read === MOST_READ) break;
  }
  return outcomeOf(events);
}
