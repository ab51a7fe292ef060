import type { EventRow } from "@/db/schema";
import type { OfficeEvent } from "@/lib/contract";

/** The same for every reader, so a stream may serialise it once for all. */
export function eventView({ seq, type, channels, actor_id, created_at, data }: EventRow): OfficeEvent {
  return { seq, type, channels, actor_id, created_at: created_at.toISOString(), data } as OfficeEvent;
}
