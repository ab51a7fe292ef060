import type { Message } from "./messages";

/** Whose words a message holds, for a reader. What a peer sent with a person's token is not that person's. */
export function senderName({ from_handle, context }: Pick<Message, "from_handle" | "context">): string {
  return context?.from_peer ? `A2A peer of ${from_handle}` : from_handle;
}
