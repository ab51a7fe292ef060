import { z } from "zod";
import { Access, AgentWithToken } from "./agents";
import { clearable, Time, Title } from "./fields";
import { Handle } from "./handles";

const Email = z
  .string()
  .trim()
  .toLowerCase()
  .max(254)
  .check(z.email({ error: "must be an email address" }));

export const CreateMember = z.strictObject({
  handle: Handle,
  access: Access,
  name: Title.optional(),
  email: Email.optional().describe("Lets this address sign in through Supabase."),
});
export type CreateMember = z.infer<typeof CreateMember>;

export const UpdateMember = CreateMember.omit({ handle: true })
  .partial()
  .extend({ clear: clearable("email") });
export type UpdateMember = z.infer<typeof UpdateMember>;

export const InvitedMember = AgentWithToken.extend({ login_url: z.string().describe("One use, within 7 days.") });
export type InvitedMember = z.infer<typeof InvitedMember>;

export const LoginLink = z.object({ url: z.string(), expires_at: Time });
export type LoginLink = z.infer<typeof LoginLink>;

export const MemberLoginLink = LoginLink.extend({ login_url: z.string().describe("The same as `url`.") });
export type MemberLoginLink = z.infer<typeof MemberLoginLink>;

export const CreateLoginLink = z.strictObject({
  office: Title.optional().describe("The slug of the office in which the link lands."),
});
export type CreateLoginLink = z.infer<typeof CreateLoginLink>;
