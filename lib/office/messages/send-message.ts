import { only } from "@/db/statements";
import type { SendMessage, SentMessage } from "@/lib/contract";
import type { Ctx } from "../context";
import { beginWait, type OpenWait } from "../requests/deadlock";
import { reading } from "../scope";
import { writeOnce } from "../write";
import { requireRequest } from "./compose";
import { getResponse } from "./get-response";
import { messageView } from "./message-view";
import { freshView } from "./select-messages";
import { send } from "./send";

export async function sendMessage(ctx: Ctx, { wait_s, ...input }: SendMessage): Promise<SentMessage> {
  let wait: OpenWait | undefined;
  const message = await writeOnce(ctx, async (tx) => {
    const sent = only(await send(tx, [input]));
    requireRequest(sent.message.message_type, { wait_s: wait_s || undefined });
    wait = wait_s && sent.request ? await beginWait(tx, sent.request, wait_s) : undefined;
    return messageView(sent, tx.office.id);
  });
  if (wait_s === undefined || !message.requires_response) return message;

  const answer = await getResponse(ctx, message.id, { wait_s }, wait);
  return { ...(await freshView(reading(ctx), message.id)), ...answer };
}
