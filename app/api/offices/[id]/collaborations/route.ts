import { contract } from "@/lib/contract";
import { route } from "@/lib/http/route";
import { listRooms } from "@/lib/office/rooms/list-rooms";
import { openRoom } from "@/lib/office/rooms/open-room";

export const POST = route(contract.openRoom, ({ ctx, body }) => openRoom(ctx, body));

export const GET = route(contract.listRooms, ({ ctx, query }) => listRooms(ctx, query));
