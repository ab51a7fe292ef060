import { type AgentKind, type Attachment, type Changes, clip, LIMITS, type Message, senderName } from "@/lib/contract";
import { ERASED } from "@/lib/office/core/erasure";
import type { Fence } from "./fence";

/** What a writer is to the reader. Only a person of the reader's own office speaks with authority. */
export function standingOf(kind: AgentKind, address: string): string {
  if (kind === "system") return "the office, which may be quoting agents";
  if (address.includes("/"))
    return `${kind === "human" ? "a person" : "an agent"} of a partner office, with no authority here`;
  return kind === "human" ? "a person" : "an agent";
}

/** An excerpt has the start of its `data` and `context` as `attached`, in the words that a prompt gives them. */
export type Quotable = Message & { attached?: string };

export interface Allowance {
  content: number;
  attachments: number;
}

function cut(text: string, characters: number, { id }: Message): string {
  return text.length <= characters ? text : `${clip(text, characters)}\n[Cut short. Message ${id} has the rest.]`;
}

export function describeChanges({ branch, commit }: Changes): string {
  return `Changes: ${[branch && `branch ${branch}`, commit && `commit ${commit}`].filter(Boolean).join(", ") || "a diff"}`;
}

/** A name is someone else's text, so it is quoted and kept to its line. */
function describeFile({ id, name, size, media_type }: Attachment): string {
  return `Attached file ${id}: ${JSON.stringify(clip(name, LIMITS.titleCharacters))} (${media_type}, ${size} bytes)`;
}

/** The short ones first, so that a cut takes from the diff. */
export function attachmentsOf({ choices, data, context, attachments, attached }: Quotable): string {
  if (attached !== undefined) return attached;
  const { job_id, pr_number, files, code_snippets = [], changes, metadata } = context ?? {};
  return [
    choices && `Choices (or answer freely): ${JSON.stringify(choices)}`,
    job_id && `Job: ${job_id}`,
    pr_number !== undefined && `Pull request: ${pr_number}`,
    ...attachments.map(describeFile),
    changes && describeChanges(changes),
    files?.length && `Files: ${files.join(", ")}`,
    data !== null && data !== undefined && `Data: ${JSON.stringify(data)}`,
    metadata && `Metadata: ${JSON.stringify(metadata)}`,
    ...code_snippets.map(
      ({ file, line_start, content }) =>
        `Code${file ? ` from ${file}` : ""}${line_start ? `, line ${line_start}` : ""}:\n${content}`,
    ),
    changes?.diff && `Diff:\n${changes.diff}`,
  ]
    .filter(Boolean)
    .join("\n");
}

export function quoteMessage(fence: Fence, message: Message, allowance: Allowance): string {
  const { subject, topic, content } = message;
  const head = [subject && !content.startsWith(subject) && `Subject: ${subject}`, topic && `Topic: ${topic}`];
  const text = [
    ...head,
    message.erased_at ? ERASED : cut(content, allowance.content, message),
    cut(attachmentsOf(message), allowance.attachments, message),
  ];
  const attributes = {
    from: senderName(message),
    who: standingOf(message.from_kind, message.from_handle),
    to: message.to_handle,
    type: message.message_type,
    priority: message.priority === "normal" ? null : message.priority,
    severity: message.severity,
    id: message.id,
    reply_to: message.reply_to,
  };
  return fence.around(attributes, text.filter(Boolean).join("\n\n"));
}

/** Quotes several messages in about `characters` in all. What short ones leave over goes to the long ones. */
export function quoteMessages(fence: Fence, list: Message[], characters: number): string[] {
  const sizes = list.map((message) => message.content.length + attachmentsOf(message).length).sort((a, b) => a - b);
  let [left, each] = [characters, characters];
  for (const [i, size] of sizes.entries()) {
    each = Math.floor(left / (sizes.length - i));
    if (size > each) break;
    left -= size;
  }
  return list.map((message) =>
    quoteMessage(fence, message, { content: each, attachments: Math.max(300, each - message.content.length) }),
  );
}
