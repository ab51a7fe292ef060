import { and, isNull } from "drizzle-orm";
import { deliveries } from "@/db/schema";
import type { Message } from "@/lib/contract";
import { enterOffice } from "@/lib/office/core/access/enter-office";
import type { Ctx } from "@/lib/office/core/context";
import { noteHanded } from "@/lib/office/core/members/handed-mail";
import { pauseOf } from "@/lib/office/core/members/pause";
import { reading } from "@/lib/office/core/scope";
import { waitFor } from "@/lib/office/core/wait-for";
import { write } from "@/lib/office/core/write";
import { read } from "../messages/mark-read";
import { messageViews } from "../messages/select-messages";
import { mayBringWork, nextToRead, workSubjects } from "./mail-wait";
import { countUnread, unreadMail } from "./unread";

export interface InboxPage {
  messages: Message[];
  unread_count: number;
}

/** The caller's unread mail in inbox order, for a caller that may never get the answer: it consumes nothing. */
export async function peekInbox(ctx: Ctx, { limit, wait_s }: { limit: number; wait_s: number }): Promise<InboxPage> {
  const messages = await waitFor(ctx, {
    seconds: wait_s,
    about: workSubjects(ctx.actor.id),
    wakesOn: mayBringWork(ctx.actor.id),
    line: "peek",
    async look() {
      const scope = reading(await enterOffice(ctx, ctx.office.id));
      const pause = pauseOf(scope.actor, scope.office, scope.now);
      if (pause && pause.reason !== "usage_limit") return { retryAt: pause.until };

      // What a live turn holds is in its prompt already.
      const rows = await nextToRead(scope.db, and(unreadMail(scope.actor.id), isNull(deliveries.turn_id)), limit);
      if (rows.length === 0) return { retryAt: null };
      const found = await messageViews(
        scope,
        rows.map(({ message_id }) => message_id),
      );
      await noteHanded(scope, found);
      return { found };
    },
  });
  return { messages: messages ?? [], unread_count: await countUnread(ctx, ctx.actor.id) };
}

/** Marks several messages read, all or none. An open request is still owed afterwards. */
export async function acknowledgeMail(ctx: Ctx, messageIds: string[]): Promise<void> {
  if (messageIds.length === 0) return;
  await write(ctx, async (tx) => {
    for (const id of messageIds) await read(tx, id);
  });
}
