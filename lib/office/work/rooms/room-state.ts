import { and, arrayContains, eq, type SQL } from "drizzle-orm";
import { type RoomRow, rooms } from "@/db/schema";
import { oneOf, only } from "@/db/statements";
import { channel, type EventData, type EventType, type Room } from "@/lib/contract";
import { requireVoice } from "@/lib/office/core/access/permissions";
import { isEnclosed } from "@/lib/office/core/access/reachability";
import { findById } from "@/lib/office/core/find-by-id";
import type { Member } from "@/lib/office/core/members/member";
import { conflict, forbidden } from "@/lib/office/core/refusals";
import { type Audience, inEach, type Scope, type Tx } from "@/lib/office/core/scope";
import { roomView, seesInside } from "./room-view";

type RoomEvent = { [Type in EventType]: EventData[Type] extends Room ? Type : never }[EventType];

export function selectRooms({ db }: Scope, ...conditions: (SQL | undefined)[]): Promise<RoomRow[]> {
  return db
    .select()
    .from(rooms)
    .where(and(...conditions))
    .orderBy(rooms.seq);
}

export async function roomRow(scope: Scope, id: string): Promise<RoomRow> {
  return only(await selectRooms(scope, eq(rooms.id, id)));
}

export const isActive: SQL = oneOf(rooms.status, "active");

export function attendedBy(memberId: string): SQL {
  return arrayContains(rooms.participants, [memberId]);
}

/** For a guest and for a strict sub-agent, the rooms that it is not in do not exist. */
export function readableRooms({ actor, office }: Scope): SQL | undefined {
  const outsider = actor.office_id !== office.id || isEnclosed(actor);
  return and(eq(rooms.office_id, office.id), outsider ? attendedBy(actor.id) : undefined);
}

/** The readable rooms for which `seesInside` holds. */
export function roomsSeenInside(scope: Scope): SQL | undefined {
  return and(readableRooms(scope), scope.actor.kind === "agent" ? attendedBy(scope.actor.id) : undefined);
}

export function findRoom(scope: Scope, sessionId: string): Promise<RoomRow> {
  return findById("room", sessionId, (id) => selectRooms(scope, eq(rooms.id, id), readableRooms(scope)));
}

export async function findActiveRoom(scope: Scope, sessionId: string): Promise<RoomRow> {
  requireVoice(scope, "take part in a room");
  const room = await findRoom(scope, sessionId);
  if (room.status === "active") return room;
  const who = room.ended_by && `@${await scope.directory.address(room.ended_by, scope.office.id)}`;
  const how = room.end_reason === "picked" ? `: ${who} picked its result` : `: ${who} ended it`;
  throw conflict(`This room has ended${who ? how : ""}. It is read-only, so open a new one.`);
}

export function requireInside(scope: Scope, room: RoomRow): void {
  if (seesInside(scope, room)) return;
  throw forbidden(`You are not in this room. ${room.private ? "It is private." : "Join it first."}`);
}

/** Logs an event in the host's office and in those of its guests. Each has its own names for the participants. */
export async function emitInRoom<Type extends EventType>(
  tx: Tx,
  room: RoomRow,
  type: Type,
  view: (side: Tx) => Promise<EventData[Type]>,
  audience: Partial<Audience> = {},
): Promise<void> {
  const readers = audience.readers ?? room.participants;
  const channels = [channel.room(room.id), ...(type === "collaboration_invite" ? readers.map(channel.agent) : [])];
  for (const side of inEach(tx, room.office_id, ...room.guest_office_ids))
    side.emit(type, await view(side), { ...audience, readers, channels });
  await tx.storeLargeEvents();
}

export async function changeRoom(tx: Tx, room: RoomRow, type: RoomEvent, change: Partial<RoomRow>): Promise<RoomRow> {
  const row = only(
    await tx.db
      .update(rooms)
      .set({ ...change, updated_at: tx.now })
      .where(eq(rooms.id, room.id))
      .returning(),
  );
  // Whoever has just left hears of this last change too.
  const readers = [...new Set([...room.participants, ...row.participants])];
  await emitInRoom(tx, room, type, (side) => roomView(side, row), { readers, messageId: room.id });
  return row;
}

export async function membersOf({ directory }: Scope, ids: string[]): Promise<Member[]> {
  const members: Member[] = [];
  for (const id of ids) members.push(await directory.member(id));
  return members;
}

export function guestOfficesOf(hostId: string, participants: Member[]): string[] {
  return [...new Set(participants.map(({ office_id }) => office_id))].filter((id) => id !== hostId);
}
