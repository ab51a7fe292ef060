import { createClient } from "@/lib/client";
import { localUrl } from "../find-server";

/** The address of the server that is running from a data directory, if one is. */
export async function runningServer(dataDir: string): Promise<string | undefined> {
  const url = localUrl(dataDir);
  if (!url) return undefined;
  const probe = createClient({ url, retry: false, timeoutMs: 20_000 }).getLiveness();
  return probe.then(
    () => url,
    () => undefined,
  );
}
