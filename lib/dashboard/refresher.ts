import type { QueryClient } from "@tanstack/react-query";
import type { Resource } from "./resources";

/** However fast events come, a resource is read again no more often than this. */
const REST_MS = 700;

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
      await cache.invalidateQueries({ queryKey }, { cancelRefetch: false });
      await new Promise((resolve) => setTimeout(resolve, REST_MS));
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
