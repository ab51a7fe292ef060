import type { Ctx } from "@/lib/office/core/context";
import { reading } from "@/lib/office/core/scope";
import { findTask, type PeerTask } from "./task-state";

export function getTask(ctx: Ctx, agentId: string, taskId: string): Promise<PeerTask> {
  return findTask(reading(ctx), agentId, taskId);
}
