import type { RequestRow } from "@/db/schema";
import { deliveryTo, discard } from "../deliveries/transitions";
import { PROGRESS } from "../messages/message-view";
import type { Tx } from "../scope";
import { giveUp } from "./give-up";

/** At its deadline, a request that nobody has taken up is withdrawn. One that is being worked on runs on. */
export async function timeOut(tx: Tx, request: RequestRow): Promise<void> {
  const delivery = await deliveryTo(tx, request.to_agent_id, request.message_id);
  const untouched = delivery !== undefined && delivery.progress < PROGRESS.delivered;
  if (untouched) await discard(tx, [delivery]);

  const who = `@${await tx.directory.address(request.to_agent_id, request.office_id)}`;
  const why = untouched
    ? `${who} did not take it up within ${request.timeout_s} s, so it was withdrawn.`
    : `${who} has it, but did not answer within ${request.timeout_s} s. A late answer will still reach you.`;
  await giveUp(tx, request, { outcome: "timed_out", closes: untouched, why });
}
