import { formatDuration } from "@/lib/dashboard/format";

/** Scripts answer in milliseconds and models in minutes, and both must read well: "40ms", "2.5s", "4m 12s". */
export function formatElapsed(ms: number): string {
  if (ms < 999.5) return `${Math.round(ms)}ms`;
  return ms < 10_000 ? `${Number((ms / 1000).toFixed(1))}s` : formatDuration(ms, 2);
}
