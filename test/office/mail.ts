import type { Input } from "@/lib/client";
import type { Claim, Delivery, Message, OfficeEvent, SentMessage } from "@/lib/contract";
import type { Actor } from "@/test/harness";

export function tell(
  from: Actor,
  to: Actor,
  content = "hello",
  more: Partial<Input<"sendMessage">> = {},
): Promise<SentMessage> {
  return from.sendMessage({ to: to.handle, content, ...more });
}

export function ask(from: Actor, to: Actor, more: Partial<Input<"sendMessage">> = {}): Promise<SentMessage> {
  return tell(from, to, "Is it ready?", { message_type: "request", ...more });
}

/** The next mail, which must exist. */
export async function claimOne(agent: Actor, input: Input<"claimInbox"> = {}): Promise<Claim> {
  const [claim] = (await agent.claimInbox("me", input)).data;
  if (!claim) throw new Error(`@${agent.handle} has no mail to claim.`);
  return claim;
}

/** Claims and acknowledges all that can be claimed now, in inbox order. */
export async function drain(agent: Actor): Promise<Message[]> {
  const { data } = await agent.claimInbox("me", { limit: 500 });
  if (data.length > 0) await agent.ackBatch({ items: data.map(({ id, lease }) => ({ id, lease })) });
  return data.map(({ message }) => message);
}

/** Claims the next mail and fails it. */
export async function failOnce(agent: Actor, error?: string): Promise<Delivery> {
  const { id, lease } = await claimOne(agent);
  return agent.nackDelivery(id, { lease, error });
}

/** What `system` has told a sender about one of its messages. */
export async function noticesAbout(sender: Actor, message: { id: string }): Promise<Message[]> {
  const { data } = await sender.listMessages({ from: "system", to: "me", limit: 500 });
  return data.filter(({ reply_to }) => reply_to === message.id);
}

export async function eventsOf(reader: Actor, after = 0): Promise<OfficeEvent[]> {
  const events: OfficeEvent[] = [];
  for await (const event of reader.listEvents({ after, limit: 500 })) events.push(event);
  return events;
}

export function contents(list: Message[] | { data: Message[] }): string[] {
  return (Array.isArray(list) ? list : list.data).map(({ content }) => content);
}

export function handles(list: { handle: string }[] | { data: { handle: string }[] }): string[] {
  return (Array.isArray(list) ? list : list.data).map(({ handle }) => handle).sort();
}
