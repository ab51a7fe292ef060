import type { Input } from "@/lib/client";
import type { Handoff, Job } from "@/lib/contract";
import type { Actor } from "@/test/harness";

export function giveJob(giver: Actor, owner: Actor, more: Partial<Input<"createJob">> = {}): Promise<Job> {
  return giver.createJob({ title: "Add sign-in", agent_id: owner.handle, ...more });
}

/** Answers the request by which the job was last asked for. */
export async function answerJob(owner: Actor, job: Job, content = "Finished"): Promise<Job> {
  const { request_id } = await owner.getJob(job.id);
  await owner.reply(String(request_id), { content });
  return owner.getJob(job.id);
}

export function offer(by: Actor, to: Actor, job: Job, more: Partial<Input<"requestHandoff">> = {}): Promise<Handoff> {
  return by.requestHandoff({ to: to.handle, job_id: job.id, reason: "Needs tests", ...more });
}

/** An offer that its recipient accepts. */
export async function handOver(from: Actor, to: Actor, job: Job): Promise<Handoff> {
  return to.acceptHandoff((await offer(from, to, job)).id);
}
