import type { Scope } from "@/lib/office/core/scope";
import { messageView } from "@/lib/office/mail/messages/message-view";
import { eachMessage, type StoredMessage } from "@/lib/office/mail/messages/select-messages";
import { attachmentsOf, type Quotable } from "./prompts/quote-message";

/** More than a prompt quotes of any message that is only its background, so the prompt still says that it was cut. */
const KEPT_CHARACTERS = 16_000;

/** A slice would keep the whole text in memory. */
function start(text: string): string {
  return structuredClone(text.slice(0, KEPT_CHARACTERS));
}

export interface Excerpt extends Pick<StoredMessage, "request"> {
  message: Quotable;
}

/** Messages of which a prompt quotes only the start. Fifty whole ones could take 40 MB. */
export async function excerptsOf(scope: Scope, ids: string[]): Promise<Excerpt[]> {
  const excerpts: Excerpt[] = [];
  for await (const stored of eachMessage(scope, ids)) {
    const whole = messageView(stored, scope.office.id);
    const context = whole.context?.from_peer ? { from_peer: true } : null;
    const cut = { content: start(whole.content), attached: start(attachmentsOf(whole)), data: null, context };
    excerpts.push({ request: stored.request, message: { ...whole, ...cut } });
  }
  return excerpts;
}
