import type { MessageRow, RequestRow } from "@/db/schema";
import { followJobRequest } from "../jobs/follow-job-request";
import { followRoomRequest } from "../rooms/follow-room-request";
import type { Tx } from "../scope";

/** What became of a request: its response, or a sentence on why it has none. */
export type Ending = { response: MessageRow } | { why: string };

/** Jobs and rooms work through ordinary requests. This is where they hear what became of one. */
export async function followRequest(tx: Tx, request: RequestRow, ending: Ending): Promise<void> {
  if (request.job_id) await followJobRequest(tx.in(request.office_id), request, ending);
  if (request.session_id) await followRoomRequest(tx, request, ending);
}
