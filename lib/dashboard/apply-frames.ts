import type { QueryClient } from "@tanstack/react-query";
import type { StreamFrame } from "@/lib/contract";
import { applyToLog, type LogFilters, logKey, type MessageLog } from "./message-log";
import type { Refresh } from "./refresher";
import { resourcesTouchedBy } from "./resources";

/** Patches the chat logs in place, since messages come in thousands, and marks whatever else a batch touched as stale. */
export function applyFrames(cache: QueryClient, slug: string, refresh: Refresh, frames: readonly StreamFrame[]): void {
  for (const [key, log] of cache.getQueriesData<MessageLog>({ queryKey: logKey(slug) })) {
    const next = log && applyToLog(log, frames, key[2] as LogFilters);
    if (next !== log) cache.setQueryData(key, next);
  }
  const touched = resourcesTouchedBy(frames);
  // The viewer's own access is kept with the office.
  if (frames.some((frame) => frame.type === "member_updated")) touched.add("office");
  refresh(touched);
}
