import type { OfficeClient } from "@/lib/client";
import {
  type ApprovalScope,
  type AttentionItem,
  type AttentionKind,
  type ClosedJobStatus,
  CrewfloorError,
  canBeRemembered,
  type Job,
  type ResolveAttention,
} from "@/lib/contract";
import { closeJob, type Decided, landJob, sendJobBack } from "../jobs/decisions";
import { revealed } from "../terminal";

export interface Deciding {
  office: OfficeClient;
  item: AttentionItem;
  /** Empty if none was given. */
  text: string;
  /** The job that the item is, as it was before the text was typed. */
  job: Job | undefined;
}

export interface Action {
  /** The text that it takes, as help shows it: in brackets if it may be left out. */
  takes?: string;
  does: string;
  run(deciding: Deciding): Promise<Decided>;
}

/** For a call whose answer needs no more words than `said`. */
function simple(does: string, said: string, call: (deciding: Deciding) => Promise<unknown>, takes?: string): Action {
  return {
    does,
    takes,
    run: async (deciding) => ({ result: await call(deciding), said: `${said}: ${deciding.item.title}` }),
  };
}

function resolving(action: ResolveAttention["action"], said: string, does: string): Action {
  return simple(does, said, ({ office, item }) => office.resolveAttention(item.id, { action, kind: item.kind }));
}

function onJob(
  does: string,
  decide: (office: OfficeClient, job: Job, text: string) => Promise<Decided>,
  takes?: string,
): Action {
  return {
    does,
    takes,
    run: async ({ office, item, text, job }) => decide(office, job ?? (await office.getJob(item.id)), text),
  };
}

function closing(status: ClosedJobStatus, does: string): Action {
  return onJob(does, (office, job, note) => closeJob(office, job, status, note), "[NOTE]");
}

function approving(status: "allowed" | "denied", scope: ApprovalScope, does: string): Action {
  async function run({ office, item, text }: Deciding): Promise<Decided> {
    const asked = await office.getApproval(item.id);
    if (scope === "always" && !asked.host && (status === "denied" || !canBeRemembered(asked))) {
      const cause =
        status === "denied" ? "Only a host can be denied for good" : "It hides a secret, so it cannot be remembered";
      throw new CrewfloorError("invalid_request", `${cause}. Use "${status === "denied" ? "deny" : "allow"}".`);
    }
    const decide = status === "allowed" ? office.allowApproval : office.denyApproval;
    const result = await decide(item.id, { scope, note: text || undefined });
    // The server takes a decision like the one that stands for a repeat, and keeps the first one's scope.
    if (result.scope !== scope) {
      throw new CrewfloorError("conflict", `Someone ${status} this (${result.scope}) already, and that stands.`);
    }
    const how = `${status === "allowed" ? "Allowed" : "Denied"}${scope === "always" ? " for good" : ""}`;
    return { result, said: `${how}: ${revealed(item.title)}` };
  }
  return { does, takes: "[NOTE]", run };
}

async function pick({ office, item, text }: Deciding): Promise<Decided> {
  const { proposals } = await office.getRoom(item.id);
  const proposal = proposals.find(({ number }) => String(number) === text.replace(/^#/, ""));
  if (!proposal) {
    const numbers = proposals.map(({ number, handle }) => `${number} (${handle})`).join(", ");
    throw new CrewfloorError("invalid_request", `Give the number of a proposal: ${numbers}.`);
  }
  const result = await office.resolveAttention(item.id, { action: "pick", kind: item.kind, proposal_id: proposal.id });
  return { result, said: `Picked proposal ${proposal.number}, by ${proposal.handle}.` };
}

const JOB_DECISIONS = {
  land: onJob("Approve its commit", (office, job, commit) => landJob(office, job, commit || undefined), "[COMMIT]"),
  back: onJob("Send it back to its owner", sendJobBack, "NOTE"),
  done: closing("done", "Mark it done, and merge nothing"),
  cancel: closing("cancelled", "Cancel it"),
};

/** What can be done with each kind. A new kind does not compile until it has its line. */
export const ACTIONS: Record<AttentionKind, Record<string, Action>> = {
  handoff: {
    accept: simple(
      "Give the job to its recipient",
      "Accepted",
      ({ office, item, text }) => office.acceptHandoff(item.id, { note: text || undefined }),
      "[NOTE]",
    ),
    reject: simple(
      "Leave the job with its owner",
      "Rejected",
      ({ office, item, text }) => office.rejectHandoff(item.id, { note: text || undefined }),
      "[NOTE]",
    ),
  },
  approval: {
    allow: approving("allowed", "once", "Allow it this once"),
    always: approving("allowed", "always", "Allow it until that is revoked"),
    deny: approving("denied", "once", "Refuse it"),
    never: approving("denied", "always", "Refuse a host until that is revoked"),
  },
  question: {
    answer: simple(
      "Answer it",
      "Answered",
      ({ office, item, text }) => office.reply(item.id, { content: text }),
      "TEXT",
    ),
  },
  review: {
    ...JOB_DECISIONS,
    fail: closing("failed", "Mark it failed"),
    check: simple("Run its check again", "Checking again", ({ office, item }) => office.recheckJob(item.id)),
  },
  landing: {
    ...JOB_DECISIONS,
    withdraw: simple("Withdraw the approval", "Withdrawn", ({ office, item }) => office.withdrawLanding(item.id)),
  },
  blocked: {
    release: onJob("Let it start without that job", async (office, { id, number, version }) => ({
      result: await office.releaseJob(id, { expected_version: version }),
      said: `Job ${number} no longer waits for that job.`,
    })),
    cancel: resolving("stop", "Cancelled", "Cancel it, and the jobs that wait for it"),
  },
  loop: {
    stop: resolving("stop", "Stopped", "Cancel the chain's held mail, requests and turns"),
    resume: resolving("resume", "Resumed", "Deliver its held mail, and count again"),
  },
  budget: { resume: resolving("resume", "Resumed", "Allow the same budget once more") },
  stalled: {
    restart: resolving("restart", "Restarted", "Give the agent the same work again"),
    stop: resolving("stop", "Stopped", "Cancel the work, with all that it delegated"),
  },
  agent_error: {
    retry: resolving("resume", "Trying again", "Have the agent try again now"),
    pause: simple("Pause the agent", "Paused", ({ office, item }) => office.updateAgent(item.id, { paused: true })),
  },
  dead_letter: {
    retry: simple("Give it to its recipient again", "Queued again", ({ office, item }) =>
      office.retryDeadLetter(item.id),
    ),
    discard: simple("Give it up", "Discarded", ({ office, item }) => office.discardDeadLetter(item.id)),
  },
  vote: { pick: { does: "Make that proposal the room's result", takes: "NUMBER", run: pick } },
  overdue: {
    // With no agent, it is a pool's job that nobody has taken.
    stop: simple(
      "Cancel the request or the job, with all that hangs on it",
      "Stopped",
      ({ office, item: { id, kind, agent_id } }) =>
        agent_id ? office.cancelMessage(id) : office.resolveAttention(id, { action: "stop", kind }),
    ),
  },
  webhook: { retry: resolving("resume", "Trying again", "Send what it has missed now") },
  urgent: { seen: simple("Take it off your list", "Seen", ({ office, item }) => office.markRead(item.id)) },
  schedule: {
    retry: simple("Run it now", "Ran again", async ({ office, item }) => {
      const schedule = await office.runSchedule(item.id);
      const run = schedule.last_run;
      if (run?.outcome === "failed") throw new CrewfloorError("conflict", `It still cannot run. ${run.detail}`);
      return schedule;
    }),
    pause: simple("Turn it off", "Turned off", ({ office, item }) =>
      office.updateSchedule(item.id, { enabled: false }),
    ),
  },
  trigger: {
    pause: simple("Turn it off", "Turned off", ({ office, item }) => office.updateTrigger(item.id, { enabled: false })),
  },
};

/** An action with the text that it takes, as in `back NOTE`. */
export function usageOf([name, { takes }]: [string, Action]): string {
  return takes ? `${name} ${takes}` : name;
}
