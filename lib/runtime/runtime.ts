import type { Logger } from "pino";
import type { Services } from "@/lib/office/context";
import type { Config } from "./config";

/** Tells every instance that a browser has signed out, so that its streams end at once. */
export interface SignOuts {
  announce(sessionId: string): void;
  /** Returns a function that stops watching. */
  watch(sessionId: string, onSignOut: () => void): () => void;
}

/** One running instance. Only types live here, so that Next's bundles hold no driver and open nothing. */
export interface Runtime {
  config: Config;
  log: Logger;
  services: Services;
  signOuts: SignOuts;
}
