import { z } from "zod";
import { AgentKind } from "./agents";
import {
  AgentRef,
  Content,
  Count,
  capped,
  ForwardQuery,
  Id,
  identityClaims,
  Label,
  LongText,
  PageQuery,
  Path,
  pageOf,
  Seconds,
  Time,
  Title,
} from "./fields";
import { RequestOutcome } from "./messages";

export const RoomMode = z.enum(["peer_to_peer", "broadcast", "orchestrated", "swarm"]);
export type RoomMode = z.infer<typeof RoomMode>;

export const RoomStatus = z.enum(["active", "ended"]);
export type RoomStatus = z.infer<typeof RoomStatus>;

/** Where a swarm stands. At `picking` its rounds have run out, and a person decides. */
export const SwarmPhase = z.enum(["proposing", "voting", "picking"]);
export type SwarmPhase = z.infer<typeof SwarmPhase>;

/**
 * Why a room ended: its requests had their outcomes, a proposal won the vote, a person picked one, its leader gave no
 * answer, someone ended it, or its leader or last participant left.
 */
export const RoomEndReason = z.enum(["answered", "agreed", "picked", "no_answer", "stopped", "left"]);
export type RoomEndReason = z.infer<typeof RoomEndReason>;

export const SharedContext = z.strictObject({
  objective: z.string().default(""),
  files: z.array(Path).default([]),
  decisions: z.array(z.string()).default([]),
});
export type SharedContext = z.infer<typeof SharedContext>;

export const Proposal = z.object({
  id: Id,
  session_id: Id,
  round: z.int(),
  number: z.int(),
  agent_id: Id,
  handle: z.string(),
  content: z.string(),
  truncated: z
    .literal(true)
    .optional()
    .describe("Set in a room whose proposals pass 4 MiB. The list of proposals has each whole."),
  votes: z.int(),
  voter_ids: z.array(Id),
  created_at: Time,
});
export type Proposal = z.infer<typeof Proposal>;

export const Vote = z.object({
  id: Id,
  session_id: Id,
  round: z.int(),
  agent_id: Id,
  proposal_id: Id,
  created_at: Time,
});
export type Vote = z.infer<typeof Vote>;

export const RoomResult = z.union([
  z.string().describe("The leader's answer, or the winning proposal."),
  z.array(
    z.object({
      agent_id: Id,
      handle: z.string(),
      outcome: RequestOutcome,
      content: z.string().nullable(),
      truncated: z
        .literal(true)
        .optional()
        .describe("Set if the answers pass 4 MiB. The room's messages have each whole."),
    }),
  ),
]);
export type RoomResult = z.infer<typeof RoomResult>;

export const Room = z.object({
  id: Id,
  office_id: Id,
  office_slug: z.string().describe("The host. Guests use its URL for this room."),
  title: z.string(),
  status: RoomStatus,
  mode: RoomMode,
  private: z.boolean(),
  participants: z.array(Id),
  participant_handles: z.array(z.string()).describe("In the same order. A guest's is `slug/handle`."),
  leader_id: Id.nullable(),
  task: z.string().nullable(),
  shared_context: SharedContext.describe(
    "Like `task`, `proposals` and `result`, empty for an agent that is not in the room.",
  ),
  context_version: z.int(),
  round: z.int(),
  max_rounds: z.int(),
  phase: SwarmPhase.nullable(),
  quorum: z.int().nullable().describe("The votes that win this round."),
  voter_ids: z.array(Id).describe("Who may propose and vote in this round."),
  proposals: z.array(Proposal).describe("This round's."),
  result: RoomResult.nullable(),
  winning_proposal_id: Id.nullable(),
  created_by: Id,
  created_at: Time,
  ended_at: Time.nullable(),
  end_reason: RoomEndReason.nullable(),
  ended_by: Id.nullable().describe("Who picked its result, or stopped it."),
  ended_by_handle: z.string().nullable(),
});
export type Room = z.infer<typeof Room>;

export const RoomPage = pageOf(Room).extend({ total: z.int() });
export type RoomPage = z.infer<typeof RoomPage>;

export const RoomMessage = z.object({
  id: Id,
  session_id: Id,
  seq: z.int(),
  agent_id: Id,
  handle: z.string(),
  kind: AgentKind.describe("The speaker's. `system` reports failures, timeouts and rounds without agreement."),
  content: z.string(),
  created_at: Time,
});
export type RoomMessage = z.infer<typeof RoomMessage>;

export const RoomPost = RoomMessage.extend({ room_title: z.string() });
export type RoomPost = z.infer<typeof RoomPost>;

export const RoomMessageQuery = PageQuery.extend({
  q: Label.optional().describe("Words that must all be in the content, in any order and letter case."),
});
export type RoomMessageQuery = z.infer<typeof RoomMessageQuery>;

export const OpenRoom = z.strictObject({
  title: Title,
  participants: z.array(AgentRef).max(500).default([]),
  context: capped(SharedContext).optional(),
  private: z.boolean().default(false),
  mode: RoomMode.default("peer_to_peer"),
  task: Content.optional().describe(
    "What to ask. Outside `peer_to_peer` it defaults to the objective, else the title.",
  ),
  leader: AgentRef.optional(),
  quorum: Count.min(1).optional(),
  max_rounds: z.int().min(1).max(100).default(3),
  timeout_s: Seconds.optional().describe("The deadline of each request that the room makes."),
  office_id: identityClaims.office_id,
});
export type OpenRoom = z.infer<typeof OpenRoom>;

export const RoomQuery = PageQuery.extend({
  status: RoomStatus.optional(),
  agent: AgentRef.optional(),
  q: Label.optional().describe("Text that the title contains, in any letter case."),
});
export type RoomQuery = z.infer<typeof RoomQuery>;

export const RoomPresence = z.strictObject({ agent_id: identityClaims.from_agent_id });
export type RoomPresence = z.infer<typeof RoomPresence>;

export const PostInRoom = z.strictObject({ content: Content, ...RoomPresence.shape, ...identityClaims });
export type PostInRoom = z.infer<typeof PostInRoom>;

export const UpdateContext = z.strictObject({
  objective: LongText.optional(),
  files: z.array(Path).optional(),
  decisions: z.array(LongText).optional(),
  add_files: z.array(Path).optional(),
  add_decisions: z.array(Content).optional(),
  expected_version: Count.optional().describe("Refuses the change if `context_version` has moved on."),
});
export type UpdateContext = z.infer<typeof UpdateContext>;

export const Propose = z.strictObject({ content: Content });
export type Propose = z.infer<typeof Propose>;

export const ProposalQuery = ForwardQuery.extend({
  round: Count.min(1).optional().describe("By default, this round."),
});
export type ProposalQuery = z.infer<typeof ProposalQuery>;

export const ProposalList = pageOf(Proposal);
export type ProposalList = z.infer<typeof ProposalList>;

export const CastVote = z.strictObject({ proposal_id: Id });
export type CastVote = z.infer<typeof CastVote>;
