import { and, eq, inArray, ne, type SQL } from "drizzle-orm";
import { firstRows } from "@/db/bounded-reads";
import { type RoomRow, roomMessages, rooms } from "@/db/schema";
import { only } from "@/db/statements";
import type { Page, RoomMessage, RoomMessageQuery, RoomPost } from "@/lib/contract";
import type { Ctx } from "@/lib/office/core/context";
import { fillPage, seqBounds } from "@/lib/office/core/paging";
import { reading, type Scope } from "@/lib/office/core/scope";
import { searchRows } from "@/lib/office/core/search/search";
import { findRoom, requireInside, roomsSeenInside } from "./room-state";
import { roomMessageView } from "./room-view";

export async function listRoomMessages(
  ctx: Ctx,
  sessionId: string,
  query: RoomMessageQuery,
): Promise<Page<RoomMessage>> {
  const scope = reading(ctx);
  const room = await findRoom(scope, sessionId);
  requireInside(scope, room);
  return pageOfPosts(scope, eq(roomMessages.session_id, room.id), query, (post) => post);
}

export function listRoomPosts(ctx: Ctx, query: RoomMessageQuery): Promise<Page<RoomPost>> {
  const scope = reading(ctx);
  const readable = scope.db.select({ id: rooms.id }).from(rooms).where(roomsSeenInside(scope));
  const titles = new Map<string, string>();
  return pageOfPosts(scope, inArray(roomMessages.session_id, readable), query, async (post) => {
    const room_title = titles.get(post.session_id) ?? (await titleOf(scope, post.session_id));
    titles.set(post.session_id, room_title);
    return { ...post, room_title };
  });
}

async function titleOf({ db }: Scope, roomId: string): Promise<string> {
  return only(await db.select({ title: rooms.title }).from(rooms).where(eq(rooms.id, roomId))).title;
}

/** What was last said, oldest first. The room's own notes are left out, so that failures cannot crowd out the talk. */
export async function latestTalk(scope: Scope, room: RoomRow, limit: number): Promise<RoomMessage[]> {
  const system = await scope.directory.system(room.office_id);
  const spoken = and(eq(roomMessages.session_id, room.id), ne(roomMessages.agent_id, system.id));
  return (await pageOfPosts(scope, spoken, { limit, order: "desc" }, (post) => post)).data.reverse();
}

async function pageOfPosts<Item>(
  scope: Scope,
  wanted: SQL | undefined,
  query: RoomMessageQuery,
  view: (post: RoomMessage) => Item | Promise<Item>,
): Promise<Page<Item>> {
  const { seq } = roomMessages;
  const found = await searchRows(scope, "post", query, (matches, limit) =>
    firstRows(scope.db, roomMessages, seqBounds(seq, matches(wanted, seq), { ...query, limit })),
  );
  return fillPage(found, {
    view: async (row) => view(await roomMessageView(scope, row)),
    cursorAfter: (row) => String(row.seq),
  });
}
