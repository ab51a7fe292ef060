import { and, between, type Column, eq, gte, isNull, ne, not, type SQL, sql } from "drizzle-orm";
import type { FirstRows } from "@/db/bounded-reads";
import { deliveries, messages, requests } from "@/db/schema";
import { ownedBy } from "@/db/statements";
import { LEVEL_RANGE, type Message, type MessageQuery, type Page, type PageQuery } from "@/lib/contract";
import { readableMessages } from "@/lib/office/core/access/message-visibility";
import type { Ctx } from "@/lib/office/core/context";
import { filterId } from "@/lib/office/core/members/find-member";
import { matching, seqBounds } from "@/lib/office/core/paging";
import { reading, type Scope } from "@/lib/office/core/scope";
import { searchRows } from "@/lib/office/core/search/search";
import { noteReadByList } from "../inbox/read-by-list";
import { isEveryone } from "./address-book";
import { messageView, PROGRESS } from "./message-view";
import { firstMessages, pageOfStored, progressOfMessage, type Reader, type StoredMessage } from "./select-messages";

/** Messages that one index gives in order. A list merges a few of these, so a page costs the same in any history. */
export interface Source extends Pick<Reader, "received"> {
  where: SQL | undefined;
  seq: Column;
}

export function sentBy(agentId: string): Source {
  return { where: ownedBy(messages.from_agent_id, agentId), seq: messages.seq };
}

export function receivedBy(agentId: string): Source {
  return {
    where: and(ownedBy(deliveries.agent_id, agentId), ne(deliveries.state, "held"), not(deliveries.withheld)),
    seq: deliveries.seq,
    received: true,
  };
}

export function listMessages(ctx: Ctx, query: MessageQuery): Promise<Page<Message>> {
  const { actor, office } = ctx;
  const own = ownedBy(messages.office_id, office.id);
  const sources: Source[] =
    actor.kind === "agent"
      ? [
          sentBy(actor.id),
          receivedBy(actor.id),
          { where: and(own, isNull(messages.to_agent_id), readableMessages(actor)), seq: messages.seq },
        ]
      : [
          { where: own, seq: messages.seq },
          { where: eq(messages.partner_office_id, office.id), seq: messages.partner_seq },
        ];
  return pageOfMessages(reading(ctx), query, sources, actor.id);
}

/** The sources must hold only what the caller may read. `recipientId` says whose delivery of a broadcast to show. */
export async function pageOfMessages(
  scope: Scope,
  query: MessageQuery,
  sources: Source[],
  recipientId: string,
): Promise<Page<Message>> {
  const wanted = and(...(await filters(scope, query)));
  const found = await searchRows(scope, "message", query, (matches, limit) => {
    const narrowed = sources.map((source) => ({ ...source, where: matches(and(source.where, wanted), source.seq) }));
    return firstOfSources(scope, { ...query, limit }, narrowed, recipientId);
  });
  const page = await pageOfStored(scope, found, query);
  await noteReadByList(scope, page.data);
  return page;
}

async function firstOfSources(
  scope: Scope,
  query: PageQuery,
  sources: Source[],
  recipientId: string,
): Promise<FirstRows<StoredMessage>> {
  const place = (stored: StoredMessage): number =>
    (query.order === "asc" ? 1 : -1) * messageView(stored, scope.office.id).seq;
  const found = new Map<number, StoredMessage>();
  // Past the last message of a source that has more, the others' messages could leave a gap.
  let end = Infinity;
  for (const { seq, where, ...reader } of sources) {
    const { rows, more } = await firstMessages(scope, seqBounds(seq, where, query), {
      ...reader,
      recipientId,
    });
    for (const stored of rows) found.set(place(stored), stored);
    if (more) end = Math.min(end, Math.max(...rows.map(place)));
  }
  const merged = [...found].filter(([at]) => at <= end).sort(([a], [b]) => a - b);
  const rows = merged.slice(0, query.limit).map(([, stored]) => stored);
  return { rows, more: end < Infinity || rows.length < merged.length };
}

async function filters(scope: Scope, query: MessageQuery): Promise<(SQL | undefined)[]> {
  const { to, priority, status, open, since } = query;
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
  ];
}
