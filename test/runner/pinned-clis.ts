import { homedir } from "node:os";
import { join } from "node:path";
import { installAdapter, VENDORS } from "../../lib/runner/adapters/install-adapter";

const CACHE = process.env.XDG_CACHE_HOME || join(homedir(), ".cache");

/** The three CLIs are 1 GB, so they live in the user's cache and every checkout shares them. */
export const ADAPTERS_DIR = join(CACHE, "crewfloor-test", "adapters");

export async function installPinnedClis() {
  for (const vendor of VENDORS) await installAdapter(ADAPTERS_DIR, vendor);
}
