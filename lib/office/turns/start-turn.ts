import { randomUUID } from "node:crypto";
import { and, eq, sql } from "drizzle-orm";
import { type DeliveryRow, deliveries, turns } from "@/db/schema";
import { only } from "@/db/statements";
import type { StartedTurn, StartTurn } from "@/lib/contract";
import { requireAgent, requireSelf } from "@/lib/office/core/access/permissions";
import type { Ctx, Ticket } from "@/lib/office/core/context";
import { pauseOf } from "@/lib/office/core/members/pause";
import { notePlaceInLine } from "@/lib/office/core/members/place-in-line";
import { announceStatus } from "@/lib/office/core/members/presence";
import { noteModel } from "@/lib/office/core/members/reading-style";
import { reading, type Scope, type Tx } from "@/lib/office/core/scope";
import { plusSeconds } from "@/lib/office/core/time";
import { type Look, type Looking, waitFor } from "@/lib/office/core/wait-for";
import { requireUnarchived, write } from "@/lib/office/core/write";
import { atLeast, FOR_NEXT_TURN, transition } from "@/lib/office/mail/deliveries/transitions";
import { mayBringWork, nextRetryAt, requireListener, workSubjects } from "@/lib/office/mail/inbox/mail-wait";
import { PROGRESS } from "@/lib/office/mail/messages/message-view";
import { noteJobsStarted } from "@/lib/office/work/jobs/follow-job-request";
import { gatherFacts } from "./gather-facts";
import { jobOfTask } from "./job-of-task";
import { FREES_A_PLACE, hasPlace, keepInLine, mayFreePlace, PLACE_POLL_S, rankOf } from "./places";
import { turnPrompt } from "./prompts/turn-prompt";
import { filesOfTurn } from "./turn-attachments";
import { firstStarter, mailForTurn } from "./turn-mail";
import { announceTurn, isLive, turnView } from "./turn-state";

export async function startTurn(ctx: Ctx, agentRef: string, input: StartTurn): Promise<StartedTurn | null> {
  requireSelf(ctx, agentRef, "start a turn");
  requireAgent(ctx, "run a turn");
  requireUnarchived(ctx);
  const deadline = plusSeconds(ctx.clock.now(), input.wait_s);
  let refused = false;
  let standing: boolean | undefined;

  /** Keeps the caller in line for the rest of this call, and shows on its desk whether it lacks only a place. */
  async function stand(scope: Scope): Promise<void> {
    if (standing === refused || scope.office.settings.max_running_turns === null) return;
    const seconds = Math.max(0, (deadline.getTime() - scope.now.getTime()) / 1000);
    await keepInLine(scope, ctx.actor.id, { seconds, refused });
    if (refused || standing) announceStatus(ctx, ctx.actor);
    standing = refused;
  }

  let { office } = ctx;
  /** Of the agents that lack only a place, the one with the most pressing mail watches for it, and the rest sleep. */
  let ticket: Ticket | undefined;

  function lineUp(rank: number | undefined, onFirst: () => void): void {
    if (ticket?.rank === rank) return;
    ticket?.leave();
    ticket = rank === undefined ? undefined : ctx.signals.joinLine(`${office.id}/places`, rank, onFirst);
  }

  async function look({ watches, lookAgain }: Looking): Promise<Look<StartedTurn>> {
    // An empty poll takes no lock.
    const scope = reading(ctx);
    const work = await nextWork(scope);
    // Before the attempt, so that a place that is freed just after it is not missed.
    if (watches && "found" in work) lineUp(rankOf(work.found), lookAgain);
    const result = !("found" in work)
      ? work
      : await write(ctx, async (tx) => {
          office = tx.office;
          const result = await tryToBegin(tx, input);
          requireListener(ctx);
          return result;
        });
    refused = "refused" in result;
    if (!refused) lineUp(undefined, lookAgain);
    if ("found" in result) return result;
    await stand(reading({ ...ctx, office }));
    // One that sleeps in line must still see its own retries come due, since they may move it ahead.
    return ticket && !ticket.isFirst() ? { retryAt: await nextRetryAt(scope) } : result;
  }

  const bringsWork = mayBringWork(ctx.actor.id);
  const turn = await waitFor(ctx, {
    seconds: input.wait_s,
    about: [...workSubjects(ctx.actor.id), ...FREES_A_PLACE],
    wakesOn: (event) => bringsWork(event) || (ticket?.isFirst() === true && mayFreePlace(event)),
    line: "turn",
    look,
  }).finally(() => ticket?.leave());
  // A runner that has hung up must not hold others up for the rest of its wait.
  if (!turn && ctx.signal.aborted && standing !== undefined)
    await notePlaceInLine(ctx.db, ctx.actor.id, { in_line_until: null });
  return turn ?? null;
}

async function tryToBegin(tx: Tx, input: StartTurn): Promise<Look<StartedTurn> & { refused?: true }> {
  const pause = pauseOf(tx.actor, tx.office, tx.now);
  const next = pause ? { retryAt: pause.until } : await nextWork(tx);
  if (!("found" in next)) return next;
  if (!(await hasPlace(tx, next.found))) return { retryAt: plusSeconds(tx.now, PLACE_POLL_S), refused: true };
  return { found: await begin(tx, next.found, input) };
}

async function nextWork(scope: Scope): Promise<Look<DeliveryRow>> {
  const found = await firstStarter(scope);
  if (!found) return { retryAt: await nextRetryAt(scope) };
  const busy = await scope.db.$count(turns, and(eq(turns.agent_id, scope.actor.id), isLive));
  return busy > 0 ? { retryAt: null } : { found };
}

async function begin(
  tx: Tx,
  first: DeliveryRow,
  { lease_s = tx.office.settings.lease_s }: StartTurn,
): Promise<StartedTurn> {
  const id = randomUUID();
  const taken = { state: "leased", turn_id: id, progress: atLeast(PROGRESS.delivered) } as const;
  const mail = await mailForTurn(tx, first.task_id);
  const starters = await transition(tx, mail.starters, "delivery_claimed", {
    ...taken,
    attempt: sql`${deliveries.attempt} + 1`,
    steering: FOR_NEXT_TURN,
  });
  const riders = await transition(tx, mail.riders, "delivery_claimed", taken);
  const facts = await gatherFacts(tx, first.task_id, starters, riders);
  await noteModel(tx);
  await noteJobsStarted(tx, facts.mail);
  const job = await jobOfTask(tx, first.task_id);

  const values = {
    id,
    office_id: tx.office.id,
    seq: tx.nextSeq(),
    agent_id: tx.actor.id,
    task_id: first.task_id,
    request_id: facts.task?.open ? facts.task.id : null,
    job_id: job?.id,
    root_id: (facts.task ?? only(facts.mail)).root_id,
    level: Math.max(first.level, facts.task?.priority_level ?? 0),
    attempt: Math.max(...starters.map(({ attempt }) => attempt)),
    after_error: starters.some(({ reason }) => reason !== null),
    starter_ids: starters.map((starter) => starter.id),
    lease_s,
    lease_expires_at: plusSeconds(tx.now, lease_s),
    prompt: turnPrompt(facts),
    created_at: tx.now,
  };
  const row = only(await tx.db.insert(turns).values(values).returning());
  announceTurn(tx, row);
  return { ...(await turnView(tx, row)), messages: facts.mail, files: filesOfTurn(facts), job };
}
