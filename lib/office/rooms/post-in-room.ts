import type { PostInRoom, RoomMessage } from "@/lib/contract";
import { requireTrueClaims } from "../access/permissions";
import type { Ctx } from "../context";
import { requireWithinLimits } from "../messages/rate-limits";
import { senderCause } from "../messages/sender-cause";
import { writeOnce } from "../write";
import { findActiveRoom, requireInside } from "./room-state";
import { roomMessageView } from "./room-view";
import { askMentioned, say } from "./say";

export function postInRoom(ctx: Ctx, sessionId: string, input: PostInRoom): Promise<RoomMessage> {
  return writeOnce(ctx, async (tx) => {
    const room = await findActiveRoom(tx, sessionId);
    requireInside(tx, room);
    requireTrueClaims(tx, input);
    const cause = await senderCause(tx);
    await requireWithinLimits(tx, { messages: 1, requests: 0 });
    const said = await say(tx, room, tx.actor, input.content, { metered: tx.actor.kind === "agent" });
    await askMentioned(tx, room, { content: input.content, cause });
    return roomMessageView(tx, said);
  });
}
