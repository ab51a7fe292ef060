import type { Input } from "@/lib/client";
import type { Message, StartedTurn } from "@/lib/contract";
import type { Actor } from "../harness";

/** A request from one member to another. */
export function ask(
  from: Actor,
  to: string,
  content: string,
  more: Partial<Input<"sendMessage">> = {},
): Promise<Message> {
  return from.sendMessage({ to, content, message_type: "request", ...more });
}

/** Starts the turn that the agent must have waiting. */
export async function begin(agent: Actor): Promise<StartedTurn> {
  const turn = await agent.startTurn("me");
  if (!turn) throw new Error(`@${agent.handle} has no turn to take.`);
  return turn;
}

/** Takes a whole turn, as a model that writes `output` would. */
export async function takeTurn(
  agent: Actor,
  output: string,
  more: Partial<Input<"completeTurn">> = {},
): Promise<StartedTurn & { sent: Message[] }> {
  const turn = await begin(agent);
  return { ...turn, sent: (await agent.completeTurn(turn.id, { output, ...more })).messages };
}

export async function failNextTurn(agent: Actor, reason: Input<"failTurn">["reason"]): Promise<StartedTurn> {
  const turn = await begin(agent);
  await agent.failTurn(turn.id, { reason });
  return turn;
}

/** The handles of those who have a turn waiting. It starts those turns. */
export async function withWork(...agents: Actor[]): Promise<string[]> {
  const handles: string[] = [];
  for (const agent of agents) if (await agent.startTurn("me")) handles.push(agent.handle);
  return handles;
}

/** Each message as `type to handle: content`. */
export function outline(messages: Message[]): string[] {
  return messages.map(({ message_type, to_handle, content }) => `${message_type} to ${to_handle}: ${content}`);
}

/** The text of a request's response, or else its outcome. */
export async function answerTo(asker: Actor, request: { id: string }): Promise<string> {
  const { outcome, response } = await asker.getResponse(request.id);
  return response?.content ?? outcome;
}

/** What needs a person, as `[kind, id]`, oldest first. */
export async function needsOf(person: Actor): Promise<[string, string][]> {
  return (await person.listAttention({ order: "asc" })).data.map(({ kind, id }) => [kind, id]);
}

/** A room's log as `handle: content`, oldest first. */
export async function logOf(reader: Actor, room: { id: string }): Promise<string[]> {
  const { data } = await reader.listRoomMessages(room.id, { order: "asc" });
  return data.map(({ handle, content }) => `${handle}: ${content}`);
}
