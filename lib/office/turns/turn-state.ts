import { and, eq, type SQL } from "drizzle-orm";
import type { Database } from "@/db/database";
import { approvals, type DeliveryRow, deliveries, type TurnRow, turnActivity, turns } from "@/db/schema";
import { oneOf, only } from "@/db/statements";
import { type CrewfloorError, channel, type EventType, type Turn, type TurnSummary } from "@/lib/contract";
import { requireAgent } from "@/lib/office/core/access/permissions";
import { attachFiles } from "@/lib/office/core/files/file-links";
import { findById } from "@/lib/office/core/find-by-id";
import { markWorkEnded } from "@/lib/office/core/members/presence";
import { leaseLost } from "@/lib/office/core/refusals";
import type { Scope, Tx } from "@/lib/office/core/scope";
import { isoOrNull } from "@/lib/office/core/time";
import { selectDeliveries } from "@/lib/office/mail/deliveries/transitions";
import { cancelApprovals } from "@/lib/office/work/approvals/approval-state";
import { keepInLine } from "./places";

export const isLive: SQL = oneOf(turns.status, "live");

export function readableTurns({ actor, office }: Scope): SQL | undefined {
  return and(eq(turns.office_id, office.id), actor.kind === "agent" ? eq(turns.agent_id, actor.id) : undefined);
}

export function findTurn(scope: Scope, turnId: string): Promise<TurnRow> {
  return findById("turn", turnId, (id) =>
    scope.db
      .select()
      .from(turns)
      .where(and(eq(turns.id, id), readableTurns(scope))),
  );
}

export function findOwnTurn(scope: Scope, turnId: string): Promise<TurnRow> {
  requireAgent(scope, "run a turn");
  return findTurn(scope, turnId);
}

type TranscriptCount = Pick<TurnRow, "transcript_revision" | "transcript_bytes">;

/** Locks a turn's row for the rest of a transaction that has no office lock, if the turn is still live. */
export async function holdLiveTurn(db: Database, turnId: string): Promise<TranscriptCount | undefined> {
  const { transcript_revision, transcript_bytes } = turns;
  const held = db.select({ transcript_revision, transcript_bytes }).from(turns);
  return (await held.where(and(eq(turns.id, turnId), isLive)).for("no key update"))[0];
}

export async function noteTranscript(
  db: Database,
  turnId: string,
  count: TranscriptCount & { active_at: Date },
): Promise<void> {
  await db.update(turns).set(count).where(eq(turns.id, turnId));
}

export function turnHasEnded({ status, reason }: TurnRow): CrewfloorError {
  if (status === "completed") return leaseLost("This turn is complete. Start the next.");
  const why = reason === "lease_expired" ? "Its lease ran out" : "It was handed back";
  return leaseLost(`This turn has ended. ${why}, and its mail will come again. Drop this one, and start the next.`);
}

function turnSummary(row: TurnRow): TurnSummary {
  const { id, office_id, agent_id, status, request_id, root_id, attempt, after_error, usage, reason } = row;
  const times = {
    lease_expires_at: row.lease_expires_at.toISOString(),
    created_at: row.created_at.toISOString(),
    ended_at: isoOrNull(row.ended_at),
  };
  const bill = {
    job_id: row.job_id,
    usage,
    cost_usd: usage?.cost_usd ?? row.estimated_cost_usd,
    cost_estimated: row.estimated_cost_usd !== null,
  };
  return { id, office_id, agent_id, status, request_id, root_id, attempt, after_error, reason, ...bill, ...times };
}

export async function turnView({ db }: Scope, row: TurnRow): Promise<Turn> {
  const kept =
    row.activity_count > 0
      ? await db.select().from(turnActivity).where(eq(turnActivity.turn_id, row.id)).orderBy(turnActivity.number)
      : [];
  const activity = kept.map(({ kind, text, created_at }) => ({ kind, text, created_at: created_at.toISOString() }));
  return {
    ...turnSummary(row),
    prompt: row.prompt,
    activity,
    output: row.output,
    changes: row.changes,
    attachments: row.attachments ?? [],
    error: row.error,
  };
}

export function announceTurn(
  tx: Tx,
  row: TurnRow,
  type: Extract<EventType, `turn_${string}`> = row.status === "live" ? "turn_started" : `turn_${row.status}`,
): void {
  tx.emit(type, turnSummary(row), { readers: [row.agent_id], channels: [channel.agent(row.agent_id)] });
}

/** The mail that a turn still holds. Its agent may have settled some through the API meanwhile. */
export function mailHeldBy(scope: Scope, turn: TurnRow): Promise<DeliveryRow[]> {
  return selectDeliveries(scope, eq(deliveries.turn_id, turn.id), oneOf(deliveries.state, "leased"));
}

/** What every ending has in common. The turn's mail is the caller's to settle. */
export async function endTurn(tx: Tx, turn: TurnRow, ending: Partial<TurnRow>): Promise<TurnRow> {
  const row = only(
    await tx.db
      .update(turns)
      .set({ ...ending, ended_at: tx.now })
      .where(eq(turns.id, turn.id))
      .returning(),
  );
  await attachFiles(tx, "turn", [row]);
  await markWorkEnded(tx, turn.agent_id);
  if (row.reason !== "lease_expired") await keepInLine(tx, turn.agent_id);
  await cancelApprovals(tx, eq(approvals.turn_id, turn.id));
  announceTurn(tx, row);
  return row;
}

/** The next heartbeat of each of these live turns says to stop, and the turn sends nothing more. */
export async function cancelTurns({ db }: Tx, ...which: SQL[]): Promise<void> {
  await db
    .update(turns)
    .set({ cancelled: true })
    .where(and(isLive, ...which));
}
