import { and, eq, or } from "drizzle-orm";
import { deliveries, messages, type RequestRow } from "@/db/schema";
import { oneOf } from "@/db/statements";
import type { Answer, RequestState, WaitQuery } from "@/lib/contract";
import type { Ctx } from "@/lib/office/core/context";
import { invalid } from "@/lib/office/core/refusals";
import { reading, type Scope } from "@/lib/office/core/scope";
import { waitFor } from "@/lib/office/core/wait-for";
import { writeEvenIfArchived } from "@/lib/office/core/write";
import { causeOf } from "../chains/cause";
import { atLeast, transition } from "../deliveries/transitions";
import { beginWait, endWait, type OpenWait } from "../requests/deadlock";
import { requestRow } from "../requests/request-state";
import { messageView, PROGRESS } from "./message-view";
import { findMessage, selectMessages, visible } from "./select-messages";

const PENDING: Answer = { outcome: "pending", response: null };

/** `begun` is a wait that the send itself opened, so that no one can see the request without seeing the wait. */
export async function getResponse(
  ctx: Ctx,
  messageId: string,
  { wait_s }: WaitQuery,
  begun?: OpenWait,
): Promise<Answer> {
  const { request } = await findMessage(reading(ctx), messageId);
  if (!request)
    throw invalid('That message is not a request, so it has no outcome. Send one with "requires_response": true.');

  const isAsker = request.from_agent_id === ctx.actor.id;
  const blocks = isAsker && wait_s > 0 && request.outcome === "pending";
  const wait = begun ?? (blocks ? await writeEvenIfArchived(ctx, (tx) => beginWait(tx, request, wait_s)) : undefined);
  if (wait === "would_deadlock") return { outcome: wait, response: null };

  try {
    const answer = await waitFor(ctx, {
      seconds: wait_s,
      about: [request.message_id, "delivery_released"],
      wakesOn: ({ type, data }) =>
        type === "delivery_released" ||
        (type.startsWith("request_") && (data as RequestState).message_id === request.message_id),
      async look() {
        const found = await readAnswer(reading(ctx), request.message_id);
        return found.outcome === "pending" ? { retryAt: null } : { found };
      },
    });
    if (answer && isAsker && ctx.actor.kind === "agent" && !ctx.signal.aborted) await hearInTurn(ctx, request, answer);
    return answer ?? PENDING;
  } finally {
    if (wait) await endWait(ctx, wait);
  }
}

async function readAnswer(scope: Scope, messageId: string): Promise<Answer> {
  const { outcome, response_id, from_agent_id } = await requestRow(scope, messageId);
  if (!response_id) return { outcome, response: null };
  const [response] = await selectMessages(scope, { where: and(eq(messages.id, response_id), visible(scope)) });
  // An asker that cannot see its response has one that the chain limit is holding.
  if (!response) return from_agent_id === scope.actor.id ? PENDING : { outcome, response: null };
  return { outcome, response: messageView(response, scope.office.id) };
}

/**
 * An outcome that a wait returns during the turn that asked for it becomes part of that turn's mail, so it needs no
 * turn of its own. Outside a turn a wait consumes nothing, since the caller may never receive what it returns.
 */
async function hearInTurn(ctx: Ctx, request: RequestRow, { response }: Answer): Promise<void> {
  if ((await causeOf(reading(ctx), ctx.actor.id)).turn?.task_id !== request.task_id) return;
  await writeEvenIfArchived(ctx, async (tx) => {
    const { turn } = await causeOf(tx, tx.actor.id);
    if (!turn || turn.task_id !== request.task_id) return;
    const carriesIt = or(
      eq(messages.reply_to, request.message_id),
      response ? eq(messages.id, response.id) : undefined,
    );
    const rows = await tx.db
      .select({ delivery: deliveries })
      .from(deliveries)
      .innerJoin(messages, eq(messages.id, deliveries.message_id))
      .where(
        and(
          eq(deliveries.agent_id, tx.actor.id),
          eq(deliveries.task_id, turn.task_id),
          oneOf(deliveries.state, "queued"),
          carriesIt,
        ),
      );
    const heard = { state: "leased", turn_id: turn.id, progress: atLeast(PROGRESS.delivered) } as const;
    await transition(
      tx,
      rows.map(({ delivery }) => delivery),
      "delivery_claimed",
      heard,
    );
  });
}
