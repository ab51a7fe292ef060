import type { Logger } from "pino";
import type { Store } from "@/db/store";
import type { Span } from "@/lib/contract";
import type { Services } from "@/lib/office/core/context";
import type { QueueFigures } from "@/lib/office/oversight/measure-queues";
import type { Config } from "./config";

/** Tells every instance that a browser has signed out, so that its streams and waits end at once. */
export interface SignOuts {
  announce(sessionId: string): void;
  /** Returns a function that stops watching. */
  watch(sessionId: string, onSignOut: () => void): () => void;
}

export interface Metrics {
  streams: { open: number };
  observeRequest(labels: { method: string; route: string; status: number }, seconds: number): void;
  /** In Prometheus's text format. */
  render(queues: QueueFigures[]): Promise<string>;
}

/** One running instance. Only types live here, so that Next's bundles hold no driver and open nothing. */
export interface Runtime {
  config: Config;
  log: Logger;
  services: Services;
  /** The same, but allowed the last of the disk: for starting, stopping work and taking access away. */
  urgentServices: Services;
  store: Pick<Store, "kind" | "spareBytes">;
  signOuts: SignOuts;
  metrics: Metrics;
  /** Where a text holds the admin token. */
  findAdminToken(text: string): Span[];
  /** Told as each call arrives, so that background work gives way to it. */
  onCall(): void;
  /** Told when a call finds the database away, so that leases are not swept for it. */
  onOutage(): void;
}
