import type { QueryKey } from "@tanstack/react-query";
import type { OfficeClient } from "@/lib/client";
import {
  MESSAGE_STATUSES,
  type Message,
  type MessageStatus,
  type MessageType,
  type Priority,
  type Severity,
  type StreamFrame,
} from "@/lib/contract";
import type { FrameHub } from "./frame-hub";
import { hasWords } from "./text-search";

export interface LogFilters {
  from?: string | undefined;
  to?: string | undefined;
  message_type?: MessageType | undefined;
  priority?: Priority | undefined;
  severity?: Severity | undefined;
  q?: string | undefined;
}

export interface MessageLog {
  /** Oldest first. */
  messages: Message[];
  /** The cursor of the page before them. */
  older: string | null;
}

const PAGE = 60;

export function logKey(slug: string, filters?: LogFilters): QueryKey {
  return filters ? [slug, "log", filters] : [slug, "log"];
}

/** Reads a page, and applies to it the events that came while it was on its way. */
export async function readLogPage(
  { api, hub }: { api: OfficeClient; hub: FrameHub },
  filters: LogFilters,
  cursor?: string,
): Promise<MessageLog> {
  const meanwhile: StreamFrame[] = [];
  const stop = hub.listen((frames) => meanwhile.push(...frames));
  const page = await api.listMessages({ ...filters, limit: PAGE, cursor }).finally(stop);
  return applyToLog({ messages: page.data.toReversed(), older: page.next_cursor }, meanwhile, filters);
}

export function joinOlder(log: MessageLog, page: MessageLog): MessageLog {
  const known = new Set(log.messages.map(({ id }) => id));
  return { messages: [...page.messages.filter(({ id }) => !known.has(id)), ...log.messages], older: page.older };
}

/** Adds the new messages that pass the filters, and moves the state of those that the log holds. */
export function applyToLog(log: MessageLog, frames: readonly StreamFrame[], filters: LogFilters): MessageLog {
  const byId = new Map(log.messages.map((message) => [message.id, message]));
  const oldest = log.older === null ? 0 : (log.messages[0]?.seq ?? 0);
  let changed = false;
  const put = (message: Message): void => {
    byId.set(message.id, message);
    changed = true;
  };

  for (const frame of frames) {
    const sent = messageOf(frame);
    if (sent && !byId.has(sent.id) && sent.seq > oldest && matches(sent, filters)) put(sent);
    const change = changeOf(frame);
    const before = change && byId.get(change.id);
    if (before) put({ ...before, ...change.apply(before) });
  }
  return changed ? { ...log, messages: [...byId.values()].sort((a, b) => a.seq - b.seq) } : log;
}

/** The message that a frame announces, if it does. */
export function messageOf(frame: StreamFrame): Message | undefined {
  const announces = frame.type === "agent_message" || frame.type === "agent_broadcast" || frame.type === "message_held";
  return announces ? frame.data : undefined;
}

function changeOf(frame: StreamFrame): { id: string; apply(before: Message): Partial<Message> } | undefined {
  if (frame.type === "message_cancelled") return { id: frame.data.id, apply: () => frame.data };
  if (frame.type === "message_erased") {
    const { id, erased_at } = frame.data;
    return { id, apply: () => ({ subject: null, content: "", choices: null, data: null, context: null, erased_at }) };
  }
  if (!("seq" in frame) || !("message_id" in frame.data) || "job_number" in frame.data) return undefined;
  const { data } = frame;
  return {
    id: data.message_id,
    apply(before) {
      if ("outcome" in data) {
        return { outcome: data.outcome, open: data.open, ...(data.outcome === "responded" && { status: "responded" }) };
      }
      // One recipient's progress says nothing about a broadcast as a whole.
      if (before.to_agent_id === null) return { delivery_state: null };
      return {
        delivery_state: data.state,
        steering: data.steering,
        read_at: data.read_at,
        status: furthest(before.status, data.status),
      };
    },
  };
}

function furthest(a: MessageStatus, b: MessageStatus): MessageStatus {
  return MESSAGE_STATUSES.indexOf(a) > MESSAGE_STATUSES.indexOf(b) ? a : b;
}

function matches(message: Message, { from, to, message_type, priority, severity, q }: LogFilters): boolean {
  return (
    (!from || message.from_handle === from) &&
    (!to || message.to_handle === to) &&
    (!message_type || message.message_type === message_type) &&
    (!priority || message.priority === priority) &&
    (!severity || message.severity === severity) &&
    (!q || hasWords(`${message.subject ?? ""}\n${message.content}`, q))
  );
}
