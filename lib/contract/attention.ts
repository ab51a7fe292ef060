import { z } from "zod";
import { ATTENTION_KINDS } from "./choices";
import { AgentRef, Id, Label, LongText, Note, PageQuery, pageOf, Time, Title } from "./fields";

export const AttentionKind = z.enum(ATTENTION_KINDS);
export type AttentionKind = z.infer<typeof AttentionKind>;

export const AttentionItem = z.object({
  id: Id.describe("The subject's: a handoff, approval, message, job, chain root, agent, delivery or room."),
  kind: AttentionKind,
  title: z.string(),
  agent_id: Id.nullable().describe("The agent that it most concerns."),
  cause: z.string().nullable().describe("What lies behind it, where other items of its kind can have the same."),
  for_id: Id.nullable().describe("The only person who is shown it, if it is personal."),
  created_at: Time,
});
export type AttentionItem = z.infer<typeof AttentionItem>;

export const AttentionQuery = PageQuery.extend({
  order: z
    .enum(["asc", "desc", "pressing"])
    .default("desc")
    .describe("By time, or `pressing`: what holds up an agent first, then by priority, then the oldest."),
  id: Id.optional().describe("Only the items of this subject."),
  kind: AttentionKind.optional(),
  agent: AgentRef.optional(),
  q: Label.optional().describe("Text in the title or the cause."),
  cause: LongText.optional(),
  grouped: z
    .boolean()
    .optional()
    .describe("Of four or more items that share a kind and a cause, lists only the first."),
});
export type AttentionQuery = z.infer<typeof AttentionQuery>;

export const ListedItem = AttentionItem.extend({
  group_size: z.int().describe("How many of the items that match have its kind and cause, itself included."),
});
export type ListedItem = z.infer<typeof ListedItem>;

export const AttentionPage = pageOf(ListedItem).extend({
  total: z.int().describe("All the items that match, grouped or not."),
  counts: z.partialRecord(AttentionKind, z.int()).describe("The same for each kind that has any."),
});
export type AttentionPage = z.infer<typeof AttentionPage>;

export const ResolveAttention = z.strictObject({
  action: z.enum(["resume", "stop", "restart", "pick"]),
  kind: AttentionKind.optional().describe("Says which item is meant, when its subject is an item of two kinds."),
  proposal_id: Id.optional(),
});
export type ResolveAttention = z.infer<typeof ResolveAttention>;

export const Resolution = z.object({ id: Id, kind: AttentionKind, action: ResolveAttention.shape.action });
export type Resolution = z.infer<typeof Resolution>;

export const ApprovalStatus = z.enum(["pending", "allowed", "denied", "cancelled"]);
export type ApprovalStatus = z.infer<typeof ApprovalStatus>;

export const ApprovalScope = z.enum(["once", "always"]);
export type ApprovalScope = z.infer<typeof ApprovalScope>;

export const Approval = z.object({
  id: Id,
  office_id: Id,
  agent_id: Id,
  agent_handle: z.string(),
  turn_id: Id.nullable().describe("The turn that waits for it. For a host: the turn that used up a `once`."),
  host: z.string().nullable().describe("`name:port`, if a sandbox was refused a connection. No agent can set it."),
  sandbox_id: Id.nullable().describe("For a host: the sandbox that it is for."),
  title: z.string(),
  detail: z.string().nullable(),
  status: ApprovalStatus,
  scope: ApprovalScope.nullable().describe("`always` is remembered until it is revoked."),
  note: z.string().nullable(),
  decided_by: Id.nullable(),
  created_at: Time,
  decided_at: Time.nullable(),
  revoked_at: Time.nullable(),
});
export type Approval = z.infer<typeof Approval>;

/** One spelling for each host, so that a person sees what would be dialled: `0x7f.1` is not taken for `127.0.0.1`. */
function isCanonicalHost(host: string): boolean {
  const [, name, port] = /^((?:[a-z0-9_-]+\.)*[a-z0-9_-]+|\[[0-9a-f:]+\]):([1-9]\d{0,4})$/.exec(host) ?? [];
  const url = `http://${name}:${port}`;
  return name !== undefined && URL.canParse(url) && new URL(url).hostname === name;
}

export const CheckConnection = z.strictObject({
  host: z
    .string()
    .max(259)
    .refine(isCanonicalHost, { error: "must be a host and port in lower case, such as api.example.com:443" }),
  agent: AgentRef.optional().describe("Whose process it is. Without one, only `always` counts and nobody is asked."),
  ask: z.boolean().default(true).describe("`false` raises no approval."),
});
export type CheckConnection = z.infer<typeof CheckConnection>;

export const ConnectionVerdict = z.object({
  status: z
    .enum(["allowed", "pending", "denied", "not_asked", "too_many"])
    .describe("Only `allowed` lets it through. `too_many`: ten of the sandbox's hosts wait for a person already."),
  approval_id: Id.nullable(),
});
export type ConnectionVerdict = z.infer<typeof ConnectionVerdict>;

export const RequestApproval = z.strictObject({ title: Title, detail: LongText.optional() });
export type RequestApproval = z.infer<typeof RequestApproval>;

export const DecideApproval = z.strictObject({ scope: ApprovalScope.default("once"), note: Note.optional() });
export type DecideApproval = z.infer<typeof DecideApproval>;

export const ApprovalQuery = PageQuery.extend({
  status: ApprovalStatus.optional(),
  agent: AgentRef.optional(),
  q: Label.optional().describe("Text in the title, the detail or the note."),
  pending_first: z.boolean().optional(),
  in_force: z.boolean().optional().describe("`true` for the decisions that still hold, and so can be revoked."),
});
export type ApprovalQuery = z.infer<typeof ApprovalQuery>;

export const ApprovalPage = pageOf(Approval).extend({ total: z.int() });
export type ApprovalPage = z.infer<typeof ApprovalPage>;
