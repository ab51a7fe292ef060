import type { Agent, PauseReason } from "@/lib/contract";
import { sentenceCase } from "@/lib/dashboard/format";

const PAUSES: Record<PauseReason, string> = {
  person: "Paused",
  office: "Paused",
  budget: "Over budget",
  usage_limit: "Usage limit",
};

/** An agent's status in a few words that say on whom, or why, it waits. */
export function describeStatus({ kind, status, waiting_on, paused_reason }: Agent): string {
  if (kind === "human") return status === "offline" ? "Away" : "Here";
  if (status === "blocked") return "Needs a person";
  if (status === "paused") return PAUSES[paused_reason ?? "person"];
  if (status !== "waiting" || waiting_on.length === 0) return sentenceCase(status);
  return `Waiting on ${waiting_on.length === 1 ? waiting_on[0] : `${waiting_on.length} agents`}`;
}
