import type { Services } from "@/lib/office/core/context";
import { Indexer } from "@/lib/office/core/search/indexer";
import { Pace } from "@/lib/office/core/search/pace";

/** Does at once what the server's background task does in time. */
export async function fillIndex(services: Services): Promise<void> {
  const indexer = new Indexer(services, new Pace(services.clock));
  while (await indexer.run());
}
