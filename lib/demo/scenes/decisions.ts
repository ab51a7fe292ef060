import type { Performance, Scene } from "../stage";

async function offerJob({ me, cue }: Performance): Promise<string> {
  const job_id = cue.context?.job_id ?? "";
  const { data: earlier } = await me.listHandoffs({ job_id });
  if (earlier.length > 0) return "I kept the job, and added the download button myself.";
  await me.requestHandoff({
    to: "frontend",
    job_id,
    reason: "The endpoint is done. What is left is interface work.",
    context: {
      description: "`GET /orders.csv` streams the signed-in customer's orders.",
      files_modified: ["src/orders/export.ts", "src/orders/routes.ts"],
      pending_tasks: ["Add a download button to the orders page", "Show progress for large exports"],
      notes: "Dates are in UTC.",
    },
  });
  return "The endpoint is done, and I have offered the rest to frontend.";
}

export const handoff: Scene = {
  title: "A job, and a handoff that waits for you",
  lines: [
    {
      who: "backend",
      hears: /Export orders as CSV/,
      does: ["Write src/orders/export.ts", "Run npm test -- orders"],
      says: offerJob,
    },
    {
      who: "frontend",
      hears: /Export orders as CSV/,
      does: ["Read the handoff's notes"],
      says: async ({ cue }) =>
        cue.message_type === "handoff"
          ? "I can take this once a person accepts."
          : "The orders page has a download button, with progress for large exports.",
    },
  ],
  async play({ lead, until }) {
    const job = await lead.createJob({ title: "Export orders as CSV", agent_id: "backend", priority: "high" });
    const { id } = await until(async () => (await lead.listHandoffs({ job_id: job.id })).data[0]);
    return {
      kind: "handoff",
      id,
      invitation: "Accept or reject the handoff from backend to frontend. The job waits for your click.",
      make: () => lead.acceptHandoff(id),
      async outcome() {
        const { agent_handle, result, status } = await until(async () => {
          const now = await lead.getJob(job.id);
          return !["ready", "processing"].includes(now.status) && now;
        });
        return status === "in_review" ? `${agent_handle} carried the job on: ${result}` : `The job is ${status}.`;
      },
    };
  },
};

async function deployWithLeave({ me, signal }: Performance): Promise<string> {
  let approval = await me.requestApproval({
    title: "Deploy 2.4 to production",
    detail: "./deploy.sh --env production --tag v2.4.0",
  });
  while (approval.status === "pending") approval = await me.getApproval(approval.id, { wait_s: 50 }, { signal });
  return approval.status === "allowed"
    ? "Version 2.4 is live."
    : "I was not allowed to deploy, so production is unchanged.";
}

export const approval: Scene = {
  title: "An approval",
  lines: [
    { who: "release", hears: /Ship version/, does: ["Check that CI is green", "Tag v2.4.0"], says: deployWithLeave },
  ],
  async play({ lead, until, signal }) {
    const request = await lead.sendMessage({ to: "release", message_type: "command", content: "Ship version 2.4." });
    const { id } = await until(async () => (await lead.listApprovals({ agent: "release", status: "pending" })).data[0]);
    return {
      kind: "approval",
      id,
      invitation: "Allow or deny the deploy. release is blocked until you do.",
      make: () => lead.allowApproval(id),
      outcome: async () =>
        `release answers: ${(await lead.awaitResponse(request.id, {}, { signal })).response?.content ?? "nothing"}`,
    };
  },
};

export const question: Scene = {
  title: "A question for you",
  lines: [],
  async play({ lead, as }) {
    const content = "Should the weekly report count refunds in the week of the sale, or of the refund?";
    const { id } = await as("analyst").sendMessage({ to: "lead", message_type: "question", content });
    return {
      kind: "question",
      id,
      invitation: "Answer analyst's question.",
      make: () => lead.reply(id, { content: "In the week of the refund." }),
      outcome: async () => `analyst's question ended as ${(await lead.getResponse(id)).outcome}.`,
    };
  },
};
