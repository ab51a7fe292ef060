import type { QueryClient } from "@tanstack/react-query";
import type { Resource } from "./resources";

/** However fast events come, a resource is read again no more often than this. */
const REST_MS = 700;
/** A slow read earns a longer rest, up to this, so that open tabs do not add to a busy server's load. */
const MAX_REST_MS = 5000;

export type Refresh = (resources: Iterable<Resource>) => void;

/** Reads stale resources again: at once the first time, then at a steady pace for as long as they keep changing. */
export function createRefresher(cache: QueryClient, slug: string): Refresh {
  const stale = new Set<Resource>();
  const running = new Set<Resource>();

  async function run(resource: Resource): Promise<void> {
    const queryKey = [slug, resource];
    running.add(resource);
    while (stale.delete(resource)) {
      // A read that is under way may have begun before the change, so it is left to finish and then repeated.
      if (cache.isFetching({ queryKey })) stale.add(resource);
      const began = performance.now();
      await cache.invalidateQueries({ queryKey }, { cancelRefetch: false });
      const rest = Math.min(MAX_REST_MS, Math.max(REST_MS, 2 * (performance.now() - began)));
      await new Promise((resolve) => setTimeout(resolve, rest));
    }
    running.delete(resource);
  }

  return (resources) => {
    for (const resource of resources) {
      stale.add(resource);
      if (!running.has(resource)) void run(resource);
    }
  };
}
