import type { EventRow } from "@/db/schema";

/** The words by which a subscriber can ask for an event: its type, readers and channels, and the id of what it holds. */
export function subjectsOf({ type, readers, channels, data }: EventRow): string[] {
  const { id, message_id } = data as { id?: string; message_id?: string };
  return [type, ...(readers ?? []), ...channels, ...[id, message_id].filter((each) => each !== undefined)];
}
