import type { Cue, MessageRow, RequestRow } from "@/db/schema";
import type { Attachment, MessageContext, MessageType, Severity, Steering } from "@/lib/contract";
import type { Member } from "@/lib/office/core/members/member";
import type { Cause, Link } from "../chains/cause";

/** What makes a message a request. */
export type RequestTerms = Partial<
  Pick<
    RequestRow,
    "task_id" | "timeout_s" | "fallback_to" | "fallback_of" | "giver_id" | "job_id" | "session_id" | "purpose"
  >
>;

/** A message that has passed every check, ready for `post`. */
export interface Draft {
  from: Member;
  /** Null for a broadcast. */
  to: Member | null;
  type: MessageType;
  level: number;
  content: string;
  choices?: string[] | null | undefined;
  subject?: string | null | undefined;
  data?: unknown;
  context?: MessageContext | null | undefined;
  attachments?: Attachment[] | null | undefined;
  topic?: string | undefined;
  severity?: Severity | undefined;
  correlationId?: string | null | undefined;
  repliesTo?: (Link & Pick<MessageRow, "root_id">) | undefined;
  parent?: Link | undefined;
  /** The chain to join, for what the server sends of its own accord. Without `author` it is neither counted nor held. */
  rootId?: string;
  /** The agent whose action makes `system` send this. The chain limit counts it as that agent's. */
  author?: Member;
  /** For a job's request. It counts once in its author's chain, and the work that it asks for has a chain of its own. */
  startsChain?: boolean;
  /** For a job that `system` asks for later: the chain in which its creation was counted, as its own jobs will be. */
  originId?: string | undefined;
  /** Set for what a caller sends itself, which may share its transaction with other callers' messages. */
  caller?: { cause: Cause | null };
  /** Counts towards the sender's rate limit. */
  metered?: boolean;
  /** For mail that carries on a task of the recipient's instead of being a new one. */
  continues?: { taskId: string; cue: Cue } | undefined;
  /** For a person's or an A2A peer's word on work that is under way. It is read in a turn of that task, before its answer. */
  steers?: { taskId: string; state: Steering } | undefined;
  /** Never starts a turn, whatever its priority. */
  ridesOnly?: boolean;
  request?: RequestTerms | undefined;
}
