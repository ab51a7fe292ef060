import { z } from "zod";
import { Title } from "./fields";

export const Session = z.object({
  signed_in: z.boolean(),
  owner: z.boolean().describe("Whether the caller owns the installation."),
  office: z.string().nullable().describe("The slug of the office to open first."),
  supabase: z.boolean().describe("Whether sign-in by email and password is offered."),
});
export type Session = z.infer<typeof Session>;

export const SignIn = z.strictObject({
  code: Title.optional().describe("The secret of a sign-in link."),
  email: Title.optional().describe("With `password`, for Supabase sign-in."),
  password: Title.optional(),
});
export type SignIn = z.infer<typeof SignIn>;

export const Health = z.object({ status: z.literal("ok") });
export type Health = z.infer<typeof Health>;
