import type { OfficeClient } from "@/lib/client";
import { excerpt, sentenceCase } from "@/lib/dashboard/format";
import type { Addressed } from "./address-draft";
import type { Draft } from "./drafts";
import { type Carrier, extraFields } from "./extras";

const JOB_TITLE_LENGTH = 80;

/** Null for a job, which takes no extras. */
export function carrierOf({ type }: Draft, { kind }: Addressed): Carrier | null {
  if (kind === "broadcast") return kind;
  if (kind === "answer" || type === "notification") return "other";
  return type === "job" ? null : "request";
}

export function sendDraft(
  api: OfficeClient,
  draft: Draft,
  addressed: Exclude<Addressed, { kind: "unknown" }>,
): Promise<unknown> {
  const { type, priority, severity, idempotencyKey } = draft;
  const { content } = addressed;
  const options = { idempotencyKey };
  const extras = extraFields(draft.extras, carrierOf(draft, addressed) ?? "other");
  const message = { ...extras, content, priority, reply_to: draft.replyTo?.id };

  if (addressed.kind === "answer") return api.reply(addressed.requestId, { ...extras, content }, options);
  if (addressed.kind === "broadcast") return api.sendMessage({ ...message, severity }, options);
  if (type !== "job") return api.sendMessage({ ...message, to: addressed.to, message_type: type }, options);
  const title = excerpt(content, JOB_TITLE_LENGTH);
  const description = title === content ? undefined : content;
  return api.createJob({ title, description, agent_id: addressed.to, priority }, options);
}

/** What sending will do, in words. */
export function describeSending({ type, extras }: Draft, addressed: Addressed): string {
  switch (addressed.kind) {
    case "unknown":
      return `Nobody here is called @${addressed.name}${addressed.suggestion ? `. Did you mean @${addressed.suggestion}?` : ""}`;
    case "broadcast":
      return extras.topic.trim() ? `Broadcast to subscribers of ${extras.topic.trim()}` : "Broadcast to everyone";
    case "answer":
      return `Answer to @${addressed.to}`;
    case "direct":
      return type === "job" ? `New job for @${addressed.to}` : `${sentenceCase(type)} to @${addressed.to}`;
  }
}
