import { randomUUID } from "node:crypto";
import { approvals } from "@/db/schema";
import { only } from "@/db/statements";
import type { Approval, RequestApproval } from "@/lib/contract";
import { requireAgent } from "../access/permissions";
import type { Ctx } from "../context";
import { senderCause } from "../messages/sender-cause";
import { writeOnce } from "../write";
import { announceApproval } from "./approval-state";

export function requestApproval(ctx: Ctx, input: RequestApproval): Promise<Approval> {
  return writeOnce(ctx, async (tx) => {
    requireAgent(tx, "ask for an approval");
    const asker = { agent_id: tx.actor.id, turn_id: (await senderCause(tx))?.turn?.id };
    const values = {
      ...input,
      ...asker,
      id: randomUUID(),
      office_id: tx.office.id,
      seq: tx.nextSeq(),
      created_at: tx.now,
    };
    return announceApproval(tx, only(await tx.db.insert(approvals).values(values).returning()));
  });
}
