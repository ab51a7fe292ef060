import type { Database } from "@/db/database";
import type { EventRow } from "@/db/schema";
import type { LiveFrame } from "@/lib/contract";
import type { Member } from "./members/member";
import type { OfficeState } from "./offices/office-state";
import type { Listeners } from "./scope";

export interface Clock {
  now(): Date;
  /** Calls `fire` once, `ms` from now. Returns a function that cancels it. */
  after(ms: number, fire: () => void): () => void;
}

/** A frame for open streams that is not logged. `readers` is as on an event. */
export type LiveNotice = LiveFrame & { readers: string[] | null };

export interface Subscriber {
  /** If set, it hears only of commits in which an event has one of these among its `subjectsOf`, and nothing live. */
  about?: readonly string[] | undefined;
  /** Committed events, in order. */
  onEvents(events: readonly EventRow[]): void;
  onLive?(notice: LiveNotice): void;
  /** The process is stopping, and nothing more will come. */
  onClose(): void;
}

/** A waiting call's position in a line. */
export interface Ticket {
  rank: number;
  isFirst(): boolean;
  /** Safe to call twice. */
  leave(): void;
}

/** How verbs and waiting calls hear of each other. The log is the truth; this only makes news travel fast. */
export interface Signals {
  /** Called after each commit with the events that it appended to one office's log. */
  committed(officeId: string, events: readonly EventRow[]): void;
  /** Best effort, to every instance. */
  live(officeId: string, notice: LiveNotice): void;
  /**
   * `knownSeq` is a `last_seq` that the subscriber has read. Every event that commits after this call reaches it,
   * and some earlier ones may, so subscribe first and read the database second. Returns a function that unsubscribes.
   */
  subscribe(officeId: string, knownSeq: number, subscriber: Subscriber): () => void;
  /**
   * Lines up with this process's other calls that gave the same name: the lowest rank first, then by arrival. `onFirst`
   * is called when the one before it leaves the head of the line.
   */
  joinLine(name: string, rank: number, onFirst: () => void): Ticket;
}

export interface OutboundPost {
  url: string;
  headers: Record<string, string | number>;
  body: string | Uint8Array;
}

export interface PostOutcome {
  status: number | null;
  /** Null for a 2xx. It holds nothing of the URL, and nothing that the other side wrote. */
  error: string | null;
  retryAfterS?: number | undefined;
}

/** The only way in which a verb reaches an address that a user gave. */
export interface Outbound {
  /** The configured origin for links, if there is one. */
  publicUrl: string | undefined;
  /** Why this URL may not be called, if it may not. */
  refusal(url: string): Promise<string | undefined>;
  /** Checks the address again as it connects, follows no redirect, and never rejects. */
  post(post: OutboundPost, signal: AbortSignal): Promise<PostOutcome>;
}

/** What a process gives every verb. Sweeps need no more. */
export interface Services {
  db: Database;
  clock: Clock;
  signals: Signals;
  listeners: Listeners;
  outbound: Outbound;
  /** Signs agent tokens. The same on every instance. */
  signingKey: Uint8Array;
}

/** Who a credential proves the caller to be. */
export type Principal =
  /** The admin token, or a browser that it signed in: `lead` in every office. */
  | { kind: "owner" }
  /** One membership. `tokenVersion` is set if a token proved it. */
  | { kind: "member"; agentId: string; tokenVersion?: number }
  /** A verified address: a member of each office that invited it. */
  | { kind: "email"; email: string };

/** A browser's sign-in, which its writes, waits and streams must not outlive. */
export interface BrowserSession {
  id: string;
  /** All that the browser is signed in as, this session included. It may ask Supabase. */
  principals(): Promise<Principal[]>;
  /** Whether it is still good, for the endings that `onSignOut` misses. It may ask Supabase, so never hold a lock. */
  stands(): Promise<boolean>;
  /** Best effort, from every instance. Returns a function that stops listening. */
  onSignOut(listener: () => void): () => void;
}

export interface Idempotency {
  key: string;
  /** A hash of the route, its parameters and the body. */
  fingerprint: string;
  /** Told when the result is that of an earlier call. */
  onReplay(): void;
}

/** One call, before it is placed in an office. */
export interface Call extends Services {
  principal: Principal;
  /** Absent for a bearer token. */
  session?: BrowserSession | undefined;
  /** Aborts when the caller hangs up. */
  signal: AbortSignal;
  /** The origin that sign-in links point at, with no trailing slash. */
  publicUrl: string;
  idempotency?: Idempotency | undefined;
}

/** One call in one office: what nearly every verb receives. `enterOffice` makes it. */
export interface Ctx extends Call {
  office: OfficeState;
  actor: Member;
}
