import type { Answer, SentMessage } from "../contract";
import type { Input, OfficeMethods } from "./route-methods";
import type { CallOptions } from "./transport";

/** Under the 60 seconds after which most proxies give up on a quiet request. */
export const LONG_POLL_S = 50;

export interface WaitOptions {
  /** Any length. By default the wait lasts until there is an outcome. */
  wait_s?: number | undefined;
}

export type AskInput = Omit<Input<"sendMessage">, "wait_s"> & WaitOptions & { to: string };

/** The request, with its `outcome` and `response` as they stood when the wait ended. */
export type Answered = Omit<SentMessage, keyof Answer> & Answer;

export async function ask(
  office: OfficeMethods,
  { wait_s, ...input }: AskInput,
  options?: CallOptions,
): Promise<Answered> {
  const request = await office.sendMessage({ message_type: "question", ...input }, options);
  return { ...request, ...(await awaitResponse(office, request.id, { wait_s }, options)) };
}

export async function awaitResponse(
  office: OfficeMethods,
  messageId: string,
  { wait_s = Number.POSITIVE_INFINITY }: WaitOptions = {},
  options?: CallOptions,
): Promise<Answer> {
  const deadline = performance.now() + wait_s * 1000;
  while (true) {
    const leftS = Math.max(0, Math.round(deadline - performance.now()) / 1000);
    const answer = await office.getResponse(messageId, { wait_s: Math.min(leftS, LONG_POLL_S) }, options);
    if (answer.outcome !== "pending" || performance.now() >= deadline) return answer;
  }
}
