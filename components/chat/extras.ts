import { type ChangesText, changesOrAbsent, NO_CHANGES } from "@/components/page/changes-fields";
import { listOf, numberOrAbsent, textOrAbsent } from "@/components/page/field-text";
import type { BatchMessage } from "@/lib/contract";

/** What can go with a message besides its text, as it was typed. */
export type Extras = ChangesText & Record<"subject" | "files" | "minutes" | "fallback" | "topic", string>;

export const NO_EXTRAS: Extras = { ...NO_CHANGES, subject: "", files: "", minutes: "", fallback: "", topic: "" };

/** Only a request has a deadline and a fallback, and only a broadcast is routed by topic. */
export type Carrier = "request" | "broadcast" | "other";

type ExtraFields = Pick<BatchMessage, "subject" | "context" | "timeout_s" | "fallback_to" | "topic">;

/** Those that apply, since a draft can be readdressed after they were chosen. */
export function extraFields(extras: Extras, carrier: Carrier): ExtraFields {
  const [changes, files, minutes] = [changesOrAbsent(extras), listOf(extras.files), numberOrAbsent(extras.minutes)];
  return {
    subject: textOrAbsent(extras.subject),
    context: changes || files.length > 0 ? { changes, files: files.length > 0 ? files : undefined } : undefined,
    ...(carrier === "request" && { timeout_s: minutes && minutes * 60, fallback_to: textOrAbsent(extras.fallback) }),
    ...(carrier === "broadcast" && { topic: textOrAbsent(extras.topic.trim()) }),
  };
}

export function nameExtras({ subject, context, timeout_s, fallback_to, topic }: ExtraFields): string[] {
  const named = {
    subject,
    changes: context?.changes,
    files: context?.files,
    deadline: timeout_s,
    fallback: fallback_to,
    topic,
  };
  return Object.entries(named).flatMap(([name, value]) => (value ? [name] : []));
}
