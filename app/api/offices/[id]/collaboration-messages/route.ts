import { contract } from "@/lib/contract";
import { route } from "@/lib/http/route";
import { listRoomPosts } from "@/lib/office/work/rooms/list-room-messages";

export const GET = route(contract.listRoomPosts, ({ ctx, query }) => listRoomPosts(ctx, query));
