import { z } from "zod";
import { handleKey } from "./handle-key";
import { isUuid } from "./is-uuid";

export const RESERVED_HANDLES: readonly string[] = ["me", "all", "any", "lead", "system"];
export const MAX_HANDLE_CHARACTERS = 40;

export const Handle = z
  .string()
  .overwrite((handle) => handle.trim().replace(/^@/, "").normalize("NFC"))
  // Many scripts write their vowels as combining marks, so marks count as letters after the first character.
  .refine((handle) => /^[\p{L}\p{Nd}_-][\p{L}\p{M}\p{Nd}_-]{0,39}$/u.test(handle), {
    error: `must be 1 to ${MAX_HANDLE_CHARACTERS} letters, digits, "-" or "_"`,
  })
  .refine((handle) => !isUuid(handle), { error: "must not look like a UUID" })
  .refine((handle) => !RESERVED_HANDLES.includes(handleKey(handle)), {
    error: `is reserved; choose anything but ${RESERVED_HANDLES.join(", ")}`,
  })
  .describe("1 to 40 letters of any script, digits, `-` and `_`. It never changes.");
