import { z } from "zod";
import { LIMITS } from "./limits";

/** Marks a field that is refused with 413, not 400, when it is over 256 KiB. `parseInput` reads the mark. */
export function capped<Schema extends z.ZodType>(schema: Schema): Schema {
  return schema.meta({ ...schema.meta(), "x-max-bytes": LIMITS.fieldBytes });
}

/** Gives a field a limit of its own, and leaves it out of the size of a `capped` field that holds it. */
export function cappedApart<Schema extends z.ZodType>(schema: Schema, bytes: number): Schema {
  return schema.meta({ ...schema.meta(), "x-max-bytes": bytes, "x-counted-apart": true });
}

/** Counts characters as people do, so that an emoji is one and not two. */
function upTo(characters: number): z.ZodString {
  return z
    .string()
    .refine((text) => text.length <= characters || (text.length <= 2 * characters && [...text].length <= characters), {
      error: `must be at most ${characters} characters`,
    })
    .meta({ maxLength: characters });
}

const NOT_BLANK = [/\S/, { error: "must not be empty" }] as const;

export const Id = z.guid({ error: "must be a UUID" }).toLowerCase();
export const Time = z.iso.datetime();
export const TimeInput = z
  .union([z.iso.datetime({ offset: true }), z.iso.date()], {
    error: "must be a time with its zone, such as 2030-01-31T09:00:00Z (in a URL, write + as %2B)",
  })
  .refine((time) => /^(19[7-9]|[2-8]\d\d)\d/.test(time), { error: "must be between the years 1970 and 8999" });
export const Label = upTo(LIMITS.titleCharacters);
export const Title = Label.regex(...NOT_BLANK);
export const Note = upTo(10_000);
export const LongText = capped(z.string());
export const Content = capped(z.string().regex(...NOT_BLANK));
export const Path = upTo(4096);
export const Count = z.int().min(0).max(2_000_000_000);
export const Dollars = z.number().min(0).max(1_000_000_000);
export const Seconds = z
  .number()
  .positive()
  .max(366 * 86_400);
export const WaitSeconds = z
  .number()
  .min(0)
  .max(LIMITS.waitSeconds)
  .describe("Seconds to hold the call open until there is something to return.");
export const AgentRef = Title.describe("An agent's UUID or handle, `me`, or `slug/handle` in a partner office.");

/** An update's `clear`. Since `null` counts as an absent field, emptying one takes naming it. */
export function clearable<const Name extends string>(
  ...names: Name[]
): z.ZodOptional<z.ZodArray<z.ZodEnum<{ [Each in Name]: Each }>>> {
  return z.array(z.enum(names)).optional().describe("Fields to empty.");
}

export const NoFields = z.strictObject({});

export const PageQuery = z.strictObject({
  limit: z.int().min(1).max(LIMITS.page).default(50),
  cursor: Label.optional().describe("The `next_cursor` of the page before."),
  order: z.enum(["asc", "desc"]).default("desc"),
});
export type PageQuery = z.infer<typeof PageQuery>;

/** For a list that is read from its start, and is usually read whole. */
export const ForwardQuery = PageQuery.omit({ order: true }).extend({
  limit: z.int().min(1).max(LIMITS.page).default(LIMITS.page),
});
export type ForwardQuery = z.infer<typeof ForwardQuery>;

export interface Page<Item> {
  data: Item[];
  next_cursor: string | null;
}

export function pageOf<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ data: z.ZodArray<Item>; next_cursor: z.ZodNullable<z.ZodString> }> {
  return z.object({ data: z.array(item), next_cursor: z.string().nullable() });
}

/** Fields by which a caller may state who and where it is. They decide nothing, and must be true. */
export const identityClaims = {
  office_id: Title.optional().describe("If given, must be the office in the URL."),
  from_agent_id: AgentRef.optional().describe("If given, must be the caller."),
};
