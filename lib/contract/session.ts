import { z } from "zod";
import { BROWSER_KEY_HEADER } from "./browser-credential";
import { Id, Title } from "./fields";
import { OfficeStatus } from "./offices";

export const Session = z.object({
  signed_in: z.boolean(),
  owner: z.boolean().describe("Whether the caller owns the installation."),
  office: z.string().nullable().describe("The slug of the office to open first."),
  supabase: z.boolean().describe("Whether sign-in by email and password is offered."),
});
export type Session = z.infer<typeof Session>;

export const NewSession = Session.extend({
  browser_key: z.string().describe(`Shown once. The cookie counts only with this in \`${BROWSER_KEY_HEADER}\`.`),
});
export type NewSession = z.infer<typeof NewSession>;

export const SignIn = z.strictObject({
  code: Title.optional().describe("The secret of a sign-in link."),
  email: Title.optional().describe("With `password`, for Supabase sign-in."),
  password: Title.optional(),
});
export type SignIn = z.infer<typeof SignIn>;

export const Membership = z.object({
  office: z.object({ id: Id, slug: z.string(), name: z.string(), status: OfficeStatus }),
  member: z.object({ id: Id, handle: z.string(), name: z.string() }).describe("Who the caller is in that office."),
  link_only: z
    .boolean()
    .describe("Whether a browser holds it only by a member's link, and would need another to return."),
});
export type Membership = z.infer<typeof Membership>;

export const PreviewLink = z.strictObject({ code: Title.describe("The secret of a sign-in link.") });
export type PreviewLink = z.infer<typeof PreviewLink>;

export const LinkPreview = z.object({
  owner: z.boolean().describe("Whether it signs in the installation's owner, who is `lead` in every office."),
  membership: Membership.nullable().describe("Where it lands, and as whom. Null if the owner has no office yet."),
  held: z.boolean().describe("Whether this browser is that person already."),
  replaces: z.array(Membership).describe("Whom this browser would stop being."),
});
export type LinkPreview = z.infer<typeof LinkPreview>;

export const Health = z.object({ status: z.literal("ok") });
export type Health = z.infer<typeof Health>;

export const ProofRequest = z.strictObject({
  challenge: Title.describe("Random, and new for each call."),
  claims: z.string().max(2000).optional().describe("An agent's or a member's token, up to its last dot."),
  mac: Title.describe("The HMAC-SHA256 of the lines `client` and the challenge, keyed by the token's SHA-256; in hex."),
});
export type ProofRequest = z.infer<typeof ProofRequest>;

export const ServerProof = z.object({
  installation: z.string().describe("The same for every instance on one database."),
  address: z.string().describe("The server's own end of this connection."),
  mac: z
    .string()
    .nullable()
    .describe("The same HMAC of `server`, the challenge, `installation` and `address`. Null for an unknown token."),
});
export type ServerProof = z.infer<typeof ServerProof>;
