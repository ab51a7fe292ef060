import { type Client, createClient } from "@/lib/client";

let client: Client | undefined;

/** Acts as whoever the cookie names. It never retries: a person is waiting, and React Query repeats reads. */
export function browserClient(): Client {
  client ??= createClient({ retry: false });
  return client;
}
