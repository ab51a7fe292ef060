import type { OfficeClient } from "../../client";
import { type SendMessage, type SentMessage, startsTurn } from "../../contract";
import { print, printJson, remark } from "../terminal";
import { attachFiles } from "./attach-files";
import { connect } from "./connect";
import { type MessageFlags, readMessage } from "./read-message";

type SendFlags = MessageFlags & Pick<SendMessage, "topic" | "severity">;

export async function send(to: string, words: string[], flags: SendFlags): Promise<void> {
  const input = await readMessage(to, words, flags);
  const { office } = await connect(flags);
  const { topic, severity } = flags;
  const attachments = await attachFiles(office, flags);
  const message = await office.sendMessage({ ...input, attachments, topic, severity }, { idempotencyKey: flags.key });
  if (flags.json) printJson(message);
  else print(message.id);
  const warning = await whyNoTurn(office, message);
  if (warning) remark(warning);
}

async function whyNoTurn(office: OfficeClient, message: SentMessage): Promise<string | undefined> {
  const { to_agent_id, to_handle, requires_response, priority_level, severity } = message;
  if (message.unheard) return `Nobody subscribes to "${message.topic}", so no agent gets this.`;
  if (message.delivery_state === "held") return "This starts no turn until a person resumes its chain, which is held.";
  // An answer goes on with its asker's work, whatever its priority.
  if (message.message_type === "response") return undefined;

  // The message has been sent, so a failure to look up its recipient must not fail the command.
  const to = to_agent_id ? await office.getAgent(to_agent_id, { retry: false }).catch(() => undefined) : undefined;
  if (to?.kind === "human") return undefined;
  if (startsTurn({ request: requires_response, level: priority_level, severity }))
    return to?.status === "paused" ? `This starts no turn while ${to_handle} is paused.` : undefined;
  return to_handle
    ? `This starts no turn: ${to_handle} reads it with its next one. To start one, add --type request or --priority high.`
    : "This starts no turn: agents read it with their next one. To start one in each, add --priority high.";
}
