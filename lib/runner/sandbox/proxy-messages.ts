import type { SandboxRuntimeConfig } from "@anthropic-ai/sandbox-runtime";

/** Decides on a `name:port` that is not listed. `isNew` is false for a connection that is open. `null`: nobody can say. */
export type MayConnect = (host: string, isNew: boolean) => Promise<boolean | null>;

/** What the runner says to a proxy. */
export type ToProxy =
  /** Asks for the shell line that runs `command` behind these walls. Only the first one's `network` counts. */
  | { kind: "wrap"; settings: SandboxRuntimeConfig; command: string }
  /** That line has run, and all that it started is gone. */
  | { kind: "ended" }
  | { kind: "answer"; id: number; allowed: boolean | null };

/** What a proxy says to the runner. */
export type FromProxy =
  { kind: "wrapped"; line: string } | { kind: "question"; id: number; host: string; isNew: boolean };
