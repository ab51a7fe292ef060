import { createClient } from "@/lib/client";
import { findServer, type ServerFlags } from "../find-server";
import { print } from "../terminal";

export async function login(flags: ServerFlags & { json?: boolean }): Promise<void> {
  const { url, token, office } = await findServer(flags);
  const link = await createClient({ url, token, retry: { attempts: 3 } }).createLoginLink({ office });
  print(flags.json ? JSON.stringify(link) : link.url);
}
