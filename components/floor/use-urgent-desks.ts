import { useMessageLog } from "@/lib/dashboard/use-message-log";

const URGENT = { priority: "urgent" } as const;

/** The ids of the members who have urgent mail that they have neither read nor dealt with. */
export function useUrgentDesks(): Set<string | null> {
  const messages = useMessageLog(URGENT).data?.messages ?? [];
  const waiting = messages.filter(({ delivery_state }) => delivery_state === "queued" || delivery_state === "leased");
  return new Set(waiting.filter(({ read_at }) => !read_at).map(({ to_agent_id }) => to_agent_id));
}
