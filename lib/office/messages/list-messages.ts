import { and, between, eq, gte, ilike, isNull, or, type SQL, sql } from "drizzle-orm";
import { messages, requests } from "@/db/schema";
import { LEVEL_RANGE, type Message, type MessageQuery, type Page } from "@/lib/contract";
import { readableMessages } from "../access/message-visibility";
import { filterId } from "../agents/find-member";
import type { Ctx } from "../context";
import { matching, seqPage, seqWindow } from "../paging";
import { reading, type Scope } from "../scope";
import { isEveryone } from "./address-book";
import { messageView, PROGRESS } from "./message-view";
import { progressOfMessage, type Selection, selectMessages } from "./select-messages";

export function listMessages(ctx: Ctx, query: MessageQuery): Promise<Page<Message>> {
  return pageOfMessages(reading(ctx), query, { where: undefined });
}

/** The office's own messages and those from partners are numbered in two columns, so each is read by its own index. */
export async function pageOfMessages(scope: Scope, query: MessageQuery, narrowed: Selection): Promise<Page<Message>> {
  const wanted = and(narrowed.where, readableMessages(scope.actor), ...(await filters(scope, query)));
  const sides = [
    [messages.office_id, messages.seq],
    [messages.partner_office_id, messages.partner_seq],
  ] as const;

  const found: Message[] = [];
  for (const [office, seq] of sides) {
    const { where, orderBy, limit } = seqWindow(seq, query);
    const selection = {
      ...narrowed,
      where: and(eq(office, scope.office.id), where, wanted),
      orderBy: [orderBy],
      limit,
    };
    for (const stored of await selectMessages(scope, selection)) found.push(messageView(stored, scope.office.id));
  }
  found.sort((a, b) => (query.order === "asc" ? a.seq - b.seq : b.seq - a.seq));
  return seqPage(found, query, (message) => message);
}

async function filters(scope: Scope, query: MessageQuery): Promise<(SQL | undefined)[]> {
  const { to, priority, status, open, since, q } = query;
  return [
    matching(messages.from_agent_id, await filterId(scope, query.from)),
    to && isEveryone(to) ? isNull(messages.to_agent_id) : matching(messages.to_agent_id, await filterId(scope, to)),
    matching(messages.message_type, query.message_type),
    matching(messages.severity, query.severity),
    matching(messages.topic, query.topic),
    matching(messages.correlation_id, query.correlation_id),
    matching(messages.root_id, query.root_id),
    typeof priority === "string"
      ? between(messages.level, ...LEVEL_RANGE[priority])
      : matching(messages.level, priority),
    status && eq(progressOfMessage, PROGRESS[status]),
    open === undefined ? undefined : open ? sql`${requests.open}` : sql`${requests.open} is not true`,
    since ? gte(messages.created_at, new Date(since)) : undefined,
    q ? containing(q) : undefined,
  ];
}

/** Text is stored as it came, and macOS writes Korean and accents decomposed, so both spellings are looked for. */
function containing(text: string): SQL | undefined {
  const spellings = new Set([text, text.normalize("NFC"), text.normalize("NFD")]);
  const patterns = [...spellings].map((spelling) => `%${spelling.replace(/[\\%_]/g, "\\$&")}%`);
  return or(...patterns.flatMap((pattern) => [ilike(messages.content, pattern), ilike(messages.subject, pattern)]));
}
