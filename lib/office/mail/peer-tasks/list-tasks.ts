import { and, count, eq, sql } from "drizzle-orm";
import { deliveries, messages, requests } from "@/db/schema";
import { only, timeParam } from "@/db/statements";
import { isUuid, type Page } from "@/lib/contract";
import type { Ctx } from "@/lib/office/core/context";
import { badCursor, fillPage, readTimeCursor, timeCursor } from "@/lib/office/core/paging";
import { reading } from "@/lib/office/core/scope";
import {
  inThreadOf,
  ownTasks,
  type PeerTask,
  selectTasks,
  stateOfTask,
  type TaskState,
  timeOfTask,
  toRecipient,
} from "./task-state";

export interface TaskQuery {
  thread: string | undefined;
  state: TaskState | undefined;
  since: string | undefined;
  cursor: string | undefined;
  limit: number;
}

/** `view` is called for one task at a time, until the page is full. */
export async function listTasks<Item>(
  ctx: Ctx,
  agentId: string,
  { thread, state, since, cursor, limit }: TaskQuery,
  view: (task: PeerTask) => Promise<Item>,
): Promise<Page<Item> & { total: number }> {
  const scope = reading(ctx);
  const after = cursor === undefined ? undefined : readTimeCursor(cursor);
  if (after && !isUuid(after.id)) throw badCursor();
  const wanted = and(
    ownTasks(scope, agentId),
    thread === undefined ? undefined : isUuid(thread) ? inThreadOf(thread) : sql`false`,
    state && eq(stateOfTask, state),
    since === undefined ? undefined : sql`${timeOfTask} >= ${timeParam(new Date(since))}`,
  );
  const rest = after && sql`(${timeOfTask}, ${messages.id}) < (${timeParam(after.time)}, ${after.id}::uuid)`;
  const rows = await selectTasks(scope, and(wanted, rest), limit + 1);
  const page = await fillPage(
    { rows: rows.slice(0, limit), more: rows.length > limit },
    { view, cursorAfter: ({ updated_at, id }) => timeCursor({ time: updated_at, id }) },
  );
  const counted = await scope.db
    .select({ total: count() })
    .from(messages)
    .innerJoin(requests, eq(requests.message_id, messages.id))
    .innerJoin(deliveries, toRecipient)
    .where(wanted);
  return { ...page, ...only(counted) };
}
