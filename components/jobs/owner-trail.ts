import type { Handoff, Job } from "@/lib/contract";

type Passed = Pick<Handoff, "from_handle" | "to_handle" | "status" | "created_at">;

/** Who has held a job, first to last. An owner who got it by reassignment, with no handoff, is in it too. */
export function ownerTrail(job: Pick<Job, "agent_handle">, handoffs: Passed[]): string[] {
  const holders = handoffs
    .filter(({ status }) => status === "accepted" || status === "completed")
    .sort((a, b) => a.created_at.localeCompare(b.created_at))
    .flatMap((handoff) => [handoff.from_handle, handoff.to_handle]);
  if (job.agent_handle) holders.push(job.agent_handle);
  return holders.filter((handle, index) => handle !== holders[index - 1]);
}
