import { type PromptResponse, RequestError, type SessionUpdate } from "@agentclientprotocol/sdk/unstable";
import type { Activity, Usage } from "@/lib/contract";
import { NotSignedIn, TurnFailure } from "./adapter";

const AUTH_REQUIRED = RequestError.authRequired().code;
const KEPT_CHARACTERS = 1024 * 1024;

export function describeError(error: unknown, handle: string): string {
  if (!(error instanceof RequestError)) return error instanceof Error ? error.message : String(error);
  if (error.code === AUTH_REQUIRED) {
    return `It is not signed in (${error.message}). Run "crewfloor agent login ${handle}", or set its API key.`;
  }
  const { message, details } = (error.data ?? {}) as { message?: string; details?: string };
  return [error.message, message ?? details].filter(Boolean).join(": ");
}

/** Claude names the kind of error, Codex has a code of its own, and Gemini passes on the HTTP status. */
function isUsageLimit(error: unknown): boolean {
  if (!(error instanceof RequestError)) return false;
  const { errorKind, codexErrorInfo } = (error.data ?? {}) as { errorKind?: string; codexErrorInfo?: unknown };
  const claude = errorKind === "rate_limit" || errorKind === "billing_error";
  return claude || codexErrorInfo === "usageLimitExceeded" || error.code === 429;
}

/** Gathers what an ACP agent says during one prompt. */
export class Transcript {
  /** The conversation's cost so far, where the agent reports one. */
  totalCostUsd: number | undefined;
  private readonly passages: string[] = [];
  private current = "";
  private messageId: string | null | undefined;
  private modelFailed = false;
  private limitResetsAt: Date | undefined;

  constructor(private readonly report: (activity: Activity) => void) {}

  add(update: SessionUpdate): void {
    // Codex ends a turn normally when its model fails, and says so only here.
    const codex = update._meta?.codex as { threadStatus?: { type?: string } } | undefined;
    if (codex?.threadStatus?.type === "systemError") this.modelFailed = true;
    const limit = update._meta?.["_claude/rateLimit"] as { status?: string; resetsAt?: number } | undefined;
    if (limit?.status === "rejected" && limit.resetsAt) this.limitResetsAt = new Date(limit.resetsAt * 1000);

    if (update.sessionUpdate === "agent_message_chunk" && update.content.type === "text") {
      // Gemini starts its answer again after a broken stream.
      if (update._meta?.reset) this.current = "";
      if (update.messageId !== this.messageId) this.endPassage();
      this.messageId = update.messageId;
      if (this.current.length < KEPT_CHARACTERS) this.current += update.content.text;
      this.report({ kind: "text", text: update.content.text });
    } else if (update.sessionUpdate === "tool_call") {
      this.endPassage();
      this.report({ kind: "tool", text: update.title });
    } else if (update.sessionUpdate === "tool_call_update" && update.title) {
      this.report({ kind: "tool", text: update.title });
    } else if (update.sessionUpdate === "notice") {
      this.report({ kind: "notice", text: `${[update.title, update.description].filter(Boolean).join(": ")}\n` });
    } else if (update.sessionUpdate === "usage_update" && update.cost?.currency === "USD") {
      this.totalCostUsd = update.cost.amount;
    }
  }

  endPassage(): void {
    if (this.current.trim()) this.passages.push(this.current.trim());
    this.current = "";
  }

  /** The last passage is the answer. Earlier ones are talk between tool calls, and count only if they delegate. */
  output({ stopReason }: PromptResponse, denied: boolean): string {
    this.endPassage();
    const kept = this.passages.filter((text, i) => i === this.passages.length - 1 || /^[ *_]*@/m.test(text));
    const text = kept.join("\n\n");
    if (this.modelFailed) throw new TurnFailure("error", `The model failed. ${text}`.trim());
    if (stopReason === "end_turn") return text;
    // Codex gives up the turn when it is refused. Trying again would only ask the same person the same thing.
    if (stopReason === "cancelled" && denied)
      return `${text}\n\nI stopped, because a person refused permission.`.trim();
    if (stopReason === "refusal") throw new TurnFailure("fatal", `The model refused. ${text}`.trim());
    throw new TurnFailure("error", `The model stopped early (${stopReason}). ${text}`.trim());
  }

  failure(error: unknown, handle: string): TurnFailure {
    if (error instanceof TurnFailure) return error;
    const message = describeError(error, handle);
    if (error instanceof RequestError && error.code === AUTH_REQUIRED) return new NotSignedIn(message);
    return isUsageLimit(error)
      ? new TurnFailure("usage_limit", message, this.limitResetsAt)
      : new TurnFailure("error", message);
  }

  /** Input is counted with what was written to a cache and without what was read from one. */
  usage(response: PromptResponse | undefined, costBefore: number): Usage {
    const count = (tokens: number | null | undefined): number => Math.max(0, Math.round(tokens ?? 0));
    return {
      input_tokens: count(response?.usage?.inputTokens) + count(response?.usage?.cachedWriteTokens),
      output_tokens: count(response?.usage?.outputTokens),
      ...(this.totalCostUsd !== undefined && { cost_usd: Math.max(0, this.totalCostUsd - costBefore) }),
    };
  }
}
