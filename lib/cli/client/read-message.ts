import { CrewfloorError, type SendMessage } from "../../contract";
import type { ServerFlags } from "../find-server";
import { readText, refuseStrayValues } from "./read-text";

export interface MessageFlags extends ServerFlags, Pick<SendMessage, "priority" | "subject" | "data"> {
  type?: SendMessage["message_type"];
  attach?: string[];
  replyTo?: string;
  key?: string;
  json?: boolean;
}

/** Makes a message of a command's arguments and standard input. `"@qa run the tests"` as one argument works too. */
export async function readMessage(first: string, rest: string[], flags: MessageFlags): Promise<SendMessage> {
  const [, to = first, opening] = /^(@\S+?)[,:]?\s+(\S.*)$/s.exec(first) ?? [];
  const words = opening ? [opening, ...rest] : rest;
  refuseStrayValues(words, { attach: flags.attach });
  const content = await readText(words.length === 0 && !process.stdin.isTTY ? ["-"] : words);
  if (!content.trim()) {
    throw new CrewfloorError("invalid_request", "There is no text; give it after the recipient, or on standard input.");
  }
  const { priority, subject, data } = flags;
  return { to, content, priority, subject, data, message_type: flags.type, reply_to: flags.replyTo };
}
