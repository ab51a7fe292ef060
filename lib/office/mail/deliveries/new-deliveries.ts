import type { Query } from "drizzle-orm";
import { v7 as risingId } from "uuid";
import { insertion } from "@/db/bulk-writes";
import type { Cue, DeliveryRow, MessageRow } from "@/db/schema";
import { deliveries } from "@/db/schema";
import { type DeliveryState, LEVEL, startsTurn } from "@/lib/contract";
import type { Member } from "@/lib/office/core/members/member";
import type { Draft } from "../messages/draft";
import { PROGRESS } from "../messages/message-view";

function cueOf(draft: Draft): Cue {
  if (draft.continues) return draft.continues.cue;
  if (draft.ridesOnly) return "ride";
  return startsTurn({ request: draft.request !== undefined, level: draft.level, severity: draft.severity })
    ? "start"
    : "ride";
}

export function deliveryOf(message: MessageRow, draft: Draft, recipient: Member, state: DeliveryState): DeliveryRow {
  return {
    id: risingId(),
    office_id: recipient.office_id,
    seq: message.partner_seq ?? message.seq,
    message_id: message.id,
    agent_id: recipient.id,
    from_agent_id: message.from_agent_id,
    from_office_id: message.office_id,
    // A person's steering goes ahead of the agent's other work.
    level: draft.steers && message.from_kind === "human" ? Math.max(message.level, LEVEL.high) : message.level,
    cue: cueOf(draft),
    task_id: draft.continues?.taskId ?? message.id,
    steers_id: draft.steers?.taskId ?? null,
    steering: draft.steers?.state ?? null,
    state,
    withheld: false,
    progress: PROGRESS.sent,
    attempt: 0,
    lease: null,
    lease_s: null,
    lease_expires_at: null,
    turn_id: null,
    reason: null,
    error: null,
    read_at: null,
    available_at: message.created_at,
    updated_at: message.created_at,
  };
}

export function insertingDeliveries(rows: DeliveryRow[]): Query | undefined {
  return insertion(deliveries, rows);
}
