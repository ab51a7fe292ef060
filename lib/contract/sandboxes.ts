import { z } from "zod";
import { Agent, AgentWithToken, NewAgent } from "./agents";
import { AgentRef, Id, Time } from "./fields";
import { isUuid } from "./is-uuid";

export const Isolation = z.enum(["strict", "moderate", "permissive"]);
export type Isolation = z.infer<typeof Isolation>;

export const SandboxName = z
  .string()
  .trim()
  .normalize("NFC")
  .refine((name) => /^[\p{L}\p{Nd}_][\p{L}\p{M}\p{Nd}_-]{0,63}$/u.test(name) && !isUuid(name), {
    error: 'must be 1 to 64 letters, digits, "-" or "_", and neither open with "-" nor look like a UUID',
  });

export const Sandbox = z.object({
  id: Id,
  office_id: Id,
  name: z.string(),
  isolation: Isolation,
  owner_id: Id.nullable(),
  primary_id: Id.nullable(),
  agents: z.array(Agent).describe("The primary first. Once their system prompts pass 4 MiB, the rest come without."),
  created_at: Time,
});
export type Sandbox = z.infer<typeof Sandbox>;

export const SandboxWithTokens = Sandbox.extend({ agents: z.array(AgentWithToken) });
export type SandboxWithTokens = z.infer<typeof SandboxWithTokens>;

export const CreateSandbox = z.strictObject({
  name: SandboxName,
  isolation: Isolation.default("strict"),
  primary: NewAgent,
  sub_agents: z.array(NewAgent).max(200).default([]),
});
export type CreateSandbox = z.infer<typeof CreateSandbox>;

export const UpdateSandbox = z.strictObject({
  name: SandboxName.optional(),
  isolation: Isolation.optional(),
  primary: AgentRef.optional().describe("One of its agents, to lead it from now on."),
  owner_id: AgentRef.optional().describe("Only admins set it. Its agents go to the new owner too."),
});
export type UpdateSandbox = z.infer<typeof UpdateSandbox>;
