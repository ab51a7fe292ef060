import type { SendMessage } from "../../contract";
import { print } from "../terminal";
import { connect } from "./connect";
import { type MessageFlags, readMessage } from "./read-message";

type SendFlags = MessageFlags & Pick<SendMessage, "topic" | "severity">;

export async function send(to: string, words: string[], flags: SendFlags): Promise<void> {
  const input = await readMessage(to, words, flags);
  const { office } = await connect(flags);
  const { topic, severity } = flags;
  const message = await office.sendMessage({ ...input, topic, severity }, { idempotencyKey: flags.key });
  print(flags.json ? JSON.stringify(message) : message.id);
}
