import { and, eq, type SQL, sql } from "drizzle-orm";
import { type Bounds, type FirstRows, MORE_ROWS, PIECE_BYTES, readBounded, rowBytes } from "@/db/bounded-reads";
import { rowReader } from "@/db/row-reader";
import { deliveries, type MessageRow, messages, type RequestRow, requests } from "@/db/schema";
import { anyOf, idList, only } from "@/db/statements";
import type { Message, Page } from "@/lib/contract";
import { inOffice, isHeld, readableMessages } from "@/lib/office/core/access/message-visibility";
import { findById } from "@/lib/office/core/find-by-id";
import { fillPage, type Paging, seqBounds } from "@/lib/office/core/paging";
import type { Scope } from "@/lib/office/core/scope";
import { type MessageState, messageView } from "./message-view";

export interface StoredMessage extends MessageState {
  request: RequestRow | null;
  /** Set by `post` on a message to a topic that reached no subscriber. */
  unheard?: boolean;
}

/** The joined delivery's progress; for a broadcast that the reader did not receive, its slowest recipient's. */
export const progressOfMessage: SQL<number> = sql`coalesce(
  ${deliveries.progress}, (select min(d.progress) from ${deliveries} d where d.message_id = ${messages.id}), 0
)`;

export interface Reader {
  /** Whose delivery of a broadcast to join: the actor's, unless said. */
  recipientId?: string | undefined;
  /** `where` asks for that recipient's deliveries alone. The join is then one that their index can lead. */
  received?: boolean;
}

const FIELDS = {
  message: messages,
  request: requests,
  progress: progressOfMessage,
  delivery_state: sql`coalesce(${deliveries.state}, case when ${isHeld()} then 'held' end)`,
  steering: deliveries.steering,
  read_at: deliveries.read_at,
};

const readMessages = rowReader<StoredMessage>(FIELDS);
const readFirstMessages = rowReader<{ row: StoredMessage; more: boolean }>({ row: FIELDS, more: MORE_ROWS });

/** The size of the message that a row of `deliveries` brings. */
export const deliveredBytes: SQL = sql`(select ${rowBytes(messages)} from ${messages} where ${messages.id} = ${deliveries.message_id})`;

function withState(recipient: SQL): SQL {
  return sql`${messages}
    left join ${deliveries} on ${deliveries.message_id} = ${messages.id} and ${deliveries.agent_id} = ${recipient}
    left join ${requests} on ${requests.message_id} = ${messages.id}`;
}

const selectByIds = readMessages.prepare<{ ids: string; readerId: string }>(
  (columns, { ids, readerId }) =>
    sql`select ${columns} from ${withState(sql`coalesce(${messages.to_agent_id}, ${readerId})`)} where ${anyOf(messages.id, ids)}`,
);

/** The message that a condition names, with its state, whoever may read it. What goes to a caller comes through `visible`. */
export function selectMessages(scope: Scope, { where }: { where: SQL | undefined }): Promise<StoredMessage[]> {
  return readMessages(scope.db, (columns) => sql`select ${columns} from ${asSeenBy(scope, {})} where ${where}`);
}

/** As many messages as the bounds allow. Use it wherever a condition can match more than a few. */
export function firstMessages(scope: Scope, bounds: Bounds, reader: Reader = {}): Promise<FirstRows<StoredMessage>> {
  return readBounded(scope.db, { table: messages, from: asSeenBy(scope, reader), read: readFirstMessages }, bounds);
}

function asSeenBy({ actor }: Scope, { recipientId = actor.id, received }: Reader): SQL {
  // The subquery is there for the reason given at `ownedBy`.
  return withState(
    received ? sql`(select ${recipientId}::uuid)` : sql`coalesce(${messages.to_agent_id}, ${recipientId})`,
  );
}

/** A page of the messages that match and that the actor may read, in the order in which they reached its office. */
export async function messagePage(scope: Scope, where: SQL | undefined, paging: Paging): Promise<Page<Message>> {
  const found = await firstMessages(scope, seqBounds(seqIn(scope.office.id), and(where, visible(scope)), paging));
  return pageOfStored(scope, found, paging);
}

export function pageOfStored(
  { office }: Scope,
  { rows, more }: FirstRows<StoredMessage>,
  { maxBytes }: Paging,
): Promise<Page<Message>> {
  const views = rows.map((stored) => messageView(stored, office.id));
  return fillPage(
    { rows: views, more },
    { view: (message) => message, cursorAfter: ({ seq }) => String(seq), maxBytes },
  );
}

const PIECE_MESSAGES = 100;

/** Any number of messages, in the order of their ids, with only a small piece of them in memory at once. */
export async function* eachMessage(scope: Scope, ids: string[]): AsyncGenerator<StoredMessage> {
  for (let rest = [...new Set(ids)]; rest.length > 0; ) {
    const next = rest.slice(0, PIECE_MESSAGES);
    const { rows, more } = await firstMessages(scope, {
      where: anyOf(messages.id, next),
      orderBy: [sql`array_position((select ${idList(next)}::text::uuid[]), ${messages.id})`],
      limit: next.length,
      maxBytes: PIECE_BYTES,
    });
    yield* rows;
    rest = rest.slice(more ? next.indexOf(only(rows.slice(-1)).message.id) + 1 : next.length);
  }
}

export function visible({ office, actor }: Scope): SQL | undefined {
  return and(inOffice(office.id), readableMessages(actor));
}

/** Orders messages from both sides of a partnership as they arrived in one office. */
export function seqIn(officeId: string): SQL {
  return sql`case when ${messages.office_id} = ${officeId} then ${messages.seq} else ${messages.partner_seq} end`;
}

/** A message that the caller named, and may read. */
export function findMessage(scope: Scope, id: string): Promise<StoredMessage> {
  return findById("message", id, () => selectMessages(scope, { where: and(eq(messages.id, id), visible(scope)) }));
}

export async function messageRow({ db }: Scope, id: string): Promise<MessageRow> {
  return only(await db.select().from(messages).where(eq(messages.id, id)));
}

/** Views of messages that the caller is known to be party to, in the order of the ids. */
export async function messageViews(scope: Scope, ids: string[]): Promise<Message[]> {
  if (ids.length === 0) return [];
  const stored = await selectByIds(scope.db, { ids: idList(ids), readerId: scope.actor.id });
  const byId = new Map(stored.map((state) => [state.message.id, messageView(state, scope.office.id)]));
  return ids.flatMap((id) => byId.get(id) ?? []);
}

export async function freshView(scope: Scope, id: string): Promise<Message> {
  return only(await messageViews(scope, [id]));
}
