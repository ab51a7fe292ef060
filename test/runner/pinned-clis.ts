import { fileURLToPath } from "node:url";
import { installAdapter, VENDORS } from "../../lib/runner/adapters/install-adapter";

/** Every behaviour is tried on these. opencode is slow to start, and has one story of its own. */
export const MAIN_VENDORS = VENDORS.filter((vendor) => vendor !== "opencode");

/** The CLIs are over 1 GB, so they are installed once, and apart from the project's own dependencies. */
export const ADAPTERS_DIR = fileURLToPath(new URL("../../.cache/adapters", import.meta.url));

export async function setup() {
  await Promise.all(VENDORS.map((vendor) => installAdapter(ADAPTERS_DIR, vendor)));
}
